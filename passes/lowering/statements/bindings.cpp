#include "lowering/statements/bindings.h"

#include "lowering/frame.h"

using namespace clang;

namespace arc::rewriter {
namespace {

bool isGivenOffer(const Context &cx, const BindingDecl *binding) {
  const VarDecl *holder = binding->getHoldingVar();
  const auto *call = holder && holder->getInit() ? dyn_cast<CallExpr>(holder->getInit()->IgnoreImplicit()) : nullptr;
  return call && call->isPRValue() && cx.types.isManaged(call->getType()) && call->getDirectCallee() &&
         cx.types.isDialect(call->getDirectCallee());
}

} // namespace

void holdBindings(Context &cx, const DecompositionDecl *decomposed, const Declared &declared) {
  if (!cx.counts() || declared.position != Position::Statement) return;
  Text claims, holds;
  for (const BindingDecl *binding : decomposed->bindings()) {
    if (!isGivenOffer(cx, binding)) continue;
    std::string name = binding->getNameAsString();
    Span source = only(cx.tokenAt(binding->getLocation()));
    CallName claim =
        cx.draft.operation(Call::ClaimInPlace, source, name, "`get` returns +0, so `" + name + "` takes it over");
    CallName hold = cx.draft.operation(Call::GenericHoldConsumed, source, name, "`" + name + "` ends with its scope");
    cx.draft[hold].partner = claim.operation;
    // Only the newest offer can be claimed.
    claims = {declared.line, spell::statement(spell::call(claim, name)), claims};
    holds += {declared.line, spell::hold(hold, cx.frame->names.fresh(name + "Held"), name, false)};
    cx.plainVariables.insert(binding);
  }
  if (holds.empty()) return;
  cx.draft.edits[declared.endEdit(cx)].text += {claims, holds};
  cx.frame->pushDestructor();
}

} // namespace arc::rewriter
