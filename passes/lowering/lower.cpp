#include "lowering/lower.h"

#include "lowering/statements/declarations.h"
#include "lowering/templates/explicit-instances.h"

namespace arc::rewriter {
namespace {

bool vanishes(Keyword keyword) { return keyword >= Keyword::Strong && keyword <= Keyword::BridgeTransfer; }

/// These edits come first, so that they are the innermost.
void removeKeywords(Draft &draft) {
  for (auto [index, token] : llvm::enumerate(draft.tokens.tokens))
    if (vanishes(token.keyword))
      draft.remove(only(index));
    else if (token.keyword == Keyword::Respelled || token.isClangAttribute)
      draft.replace(only(index), std::string(token.text));
}

/// Whatever the walk did not account for would be lost, or would reach a compiler that cannot read it.
void refuseUnclaimed(const Context &cx) {
  for (auto [index, token] : llvm::enumerate(cx.tokens.tokens)) {
    if (cx.claimedTokens.contains(index)) continue;
    if (vanishes(token.keyword) && token.keyword != Keyword::Block)
      cx.refuse(only(index), "'" + std::string(token.text) + "' has no meaning here", Problem::BadQualifier);
    else if (token.text == "^" && cx.tokens.is(index - 1, "(") && !cx.tokens.is(index + 1, "..."))
      cx.refuse(only(index), "a block cannot be written here; name its type with a typedef");
  }
}

} // namespace

TemplateFacts lower(Unit &unit, Draft &draft) {
  if (draft.tokens.tokens.empty()) return {};
  removeKeywords(draft);
  Context cx(unit, draft);
  lowerDeclarations(cx, unit.userDeclarations(), Position::Member);
  lowerExplicitInstances(cx);
  cx.ownCalls.nameOperations(draft);
  if (!hasErrors(unit.diagnostics)) refuseUnclaimed(cx);
  llvm::sort(draft.plan.functions, [](const auto &left, const auto &right) { return left.source < right.source; });
  return unit.sharedFacts ? cx.instantiations.share() : TemplateFacts();
}

} // namespace arc::rewriter
