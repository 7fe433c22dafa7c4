#include "lowering/partners.h"

#include "lowering/expressions/storage.h"
#include "lowering/frame.h"

using namespace clang;

namespace arc::rewriter {

Provenance originAt(const Context &cx, OriginKind kind, Span span) {
  return {kind, cx.tokens.rangeOf(span), cx.tokens.spell(span)};
}

Value ownedFrom(const Context &cx, OriginKind kind, Span span) {
  return {Value::Kind::Owned, std::nullopt, originAt(cx, kind, span)};
}

void noteGivenUp(Context &cx, CallName name, const Value &value) {
  cx.draft[name].partner = value.origin;
  cx.draft[name].origin = value.uncalledOrigin;
}

void noteFirstValue(Context &cx, Provenance origin) {
  CleanupStack &cleanups = cx.frame->exits.cleanups;
  cleanups[cleanups.top()].origin = std::move(origin);
}

void noteStore(Context &cx, OperationIndex store, const Expr *target) {
  const auto *name = dyn_cast<DeclRefExpr>(target->IgnoreParenImpCasts());
  const auto *variable = name ? dyn_cast<VarDecl>(name->getDecl()) : nullptr;
  if (variable && variable->hasLocalStorage() && formOf(cx, variable) == Form::Plain)
    cx.draft.plan.operations[store].storesInto = cx.unit.sources.tokenAt(variable->getLocation());
}

} // namespace arc::rewriter
