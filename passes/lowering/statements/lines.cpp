#include "lowering/statements/lines.h"

#include "lowering/statements/statements.h"

using namespace clang;

namespace arc::rewriter {
namespace {

/// Whether a token is outside all macros, or the first that one gives.
bool startsUse(const Context &cx, TokenIndex token) {
  unsigned expansion = cx.tokens[token].expansion;
  return expansion == noExpansion || cx.tokens.expansions[expansion].tokens.begin == token;
}

void noteFold(Context &cx, const CompoundStmt *compound) {
  Fold fold{cx.spanOf(compound), {}};
  const Token &open = cx.tokens[fold.braces.begin], &close = cx.tokens[fold.braces.last()];
  if (open.expansion != noExpansion || close.expansion != noExpansion || open.range.file != close.range.file ||
      StringRef(cx.unit.sources.files[open.range.file].text).slice(open.range.end, close.range.begin).contains('\n'))
    return;
  for (const Stmt *statement : compound->body()) {
    TokenIndex first = std::min(lineOf(cx, statement).anchor, cx.tokenAt(statement->getBeginLoc()));
    if (!isa<NullStmt>(statement) && startsUse(cx, first)) fold.statements.push_back(first);
  }
  cx.draft.folds.push_back(std::move(fold));
}

void noteCrowded(Context &cx, const CompoundStmt *compound) {
  int levels = 1;
  for (auto [index, statement] : llvm::enumerate(compound->body())) {
    TokenIndex own = lineOf(cx, statement).anchor;
    bool isFirst = startsLine(cx, own);
    if (isFirst || startsLine(cx, cx.tokenAt(statement->getBeginLoc()))) levels = isFirst ? 0 : 1;
    const Stmt *following = index + 1 < compound->size() ? compound->body_begin()[index + 1] : nullptr;
    std::optional<TokenIndex> next;
    if (following && !isa<NullStmt>(following) && following == withoutLabels(following))
      next = lineOf(cx, following).anchor;
    if (next && (startsLine(cx, *next) || !startsUse(cx, *next))) next.reset();
    if ((!isFirst || next) && cx.tokens[own].expansion == noExpansion && !isa<CompoundStmt>(withoutLabels(statement)))
      cx.draft.crowded.push_back({{own, spanOfStatement(cx, statement).end}, next, isFirst, levels});
  }
}

} // namespace

bool startsLine(const Context &cx, TokenIndex token) {
  const Token &first = cx.tokens[token];
  if (first.startsMacroLine) return true;
  if (!first.isWritten && !startsUse(cx, token)) return false;
  const Range &range = first.range;
  StringRef before = StringRef(cx.unit.sources.files[range.file].text).take_front(range.begin).rtrim(" \t");
  return before.empty() || before.back() == '\n';
}

const Stmt *withoutLabels(const Stmt *statement) {
  while (true)
    if (const auto *label = dyn_cast<LabelStmt>(statement))
      statement = label->getSubStmt();
    else if (const auto *option = dyn_cast<SwitchCase>(statement))
      statement = option->getSubStmt();
    else
      return statement;
}

Break lineOf(const Context &cx, const Stmt *statement) {
  TokenIndex first = cx.tokenAt(withoutLabels(statement)->getBeginLoc());
  // Attributes and qualifiers may stand before what Clang takes for the start.
  while (first > 0 && cx.tokens[first - 1].keyword != Keyword::None && cx.tokens[first - 1].keyword < Keyword::Bridge)
    --first;
  return {first};
}

void noteSharedLines(Context &cx, const CompoundStmt *compound) {
  noteFold(cx, compound);
  noteCrowded(cx, compound);
}

} // namespace arc::rewriter
