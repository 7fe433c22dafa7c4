#include "lowering/libraries/results.h"

#include "lowering/expressions/calls.h"
#include "lowering/expressions/casts.h"
#include "lowering/expressions/values.h"
#include "lowering/partners.h"
#include "lowering/templates/evidence.h"

using namespace clang;

namespace arc::rewriter {

Yield yieldAt(Context &cx, const Expr *expr) {
  if (!expr->isInstantiationDependent() || (isa<CXXNewExpr>(expr) && cx.types.isManaged(expr->getType())))
    return yieldOf(expr, cx.types);
  Facts facts = factsOf(cx, expr);
  if (!facts.has(Fact::Retained)) return expr->isTypeDependent() ? Yield::Borrowed : yieldOf(expr, cx.types);
  if (facts.has(Fact::Floating) + facts.has(Fact::OwnedOrFloating) + facts.has(Fact::Anchored) +
          facts.has(Fact::Unowned) >
      1)
    cx.refuse(expr->getSourceRange(),
              "the instances get this object by different conventions; choose between them with 'if constexpr'",
              Problem::ConventionMismatch);
  return facts.has(Fact::Floating)          ? Yield::Floating
         : facts.has(Fact::OwnedOrFloating) ? Yield::OwnedOrFloating
                                            : Yield::Owned;
}

Value takeYield(Context &cx, Span span, Yield yield, OriginKind kind) {
  if (yield == Yield::Owned) return ownedFrom(cx, kind, span);
  CallName name =
      yield == Yield::Unowned ? cx.wrapInCall(Call::Retain, span, "a new object of this class has a count of 0")
      : yield == Yield::Floating
          ? cx.wrapInCall(Call::SinkFloating, span, "the result is floating or +0, so it is sunk or retained")
          : cx.wrapInCall(Call::TakeFloating, span, "the result is floating or +1, so it is sunk if it floats");
  return {Value::Kind::Owned, name.operation};
}

std::optional<Value> lowerUntypedResult(Context &cx, const Expr *expr, Demand demand) {
  const Expr *cast = expr->IgnoreParens();
  const auto *call = dyn_cast<CallExpr>(cast);
  bool converts = cx.counts() && cx.types.isCounted(cast->getType()) &&
                  (call ? givesAddress(call, cx.types) : isa<ExplicitCastExpr>(cast));
  Yield yield = converts ? yieldAt(cx, cast) : Yield::Borrowed;
  if (yield == Yield::Borrowed) return std::nullopt;
  if (call)
    lowerCall(cx, call, Demand::Exact);
  else
    lowerCast(cx, llvm::cast<CastExpr>(cast), Demand::OwnedExact);
  // Around the parentheses, a cast macro need not be expanded.
  Span span = cx.spanOf(expr);
  return settle(cx, expr, span, takeYield(cx, span, yield, OriginKind::Result), demand);
}

} // namespace arc::rewriter
