#include "lowering/expressions/values.h"

#include "lowering/partners.h"
#include "lowering/statements/named-values.h"
#include "lowering/templates/evidence.h"

using namespace clang;

namespace arc::rewriter {
namespace {

/// Clang calls every dependent `?:` a value. It is a variable if its arms turn out to be slots of one type.
bool choosesSlot(const Context &cx, const AbstractConditionalOperator *choice) {
  if (!isa<ConditionalOperator>(choice) || cx.initializing) return false;
  auto isValue = [&](const Expr *arm) {
    const auto *inner = dyn_cast<AbstractConditionalOperator>(arm->IgnoreParens());
    return inner && inner->isTypeDependent() && !choosesSlot(cx, inner);
  };
  return !factsOf(cx, choice).hasAny({Fact::Unowned, Fact::Xvalue}) && !isValue(choice->getTrueExpr()) &&
         !isValue(choice->getFalseExpr());
}

} // namespace

bool isNull(const Context &cx, const Expr *expr) {
  const auto *cast = dyn_cast<CastExpr>(expr->IgnoreParens());
  if (cast && cast->getCastKind() == CK_NullToPointer && cx.types.isManaged(cast->getType()))
    return !cast->getSubExpr()->HasSideEffects(cx.ast);
  return isa<CXXNullPtrLiteralExpr>(expr->IgnoreParens());
}

bool isUntypedNull(const Expr *expr, Value value) {
  const Expr *written = expr->IgnoreParenImpCasts();
  if (const auto *comma = dyn_cast<BinaryOperator>(written); comma && comma->isCommaOp())
    return isUntypedNull(comma->getRHS(), value);
  return value.kind == Value::Kind::Null && !isa<ExplicitCastExpr, CXXScalarValueInitExpr>(written);
}

Value settle(Context &cx, const Expr *value, Span span, Value owned, Demand demand) {
  if (wantsOwned(demand)) return owned;
  if (demand == Demand::Discarded) {
    offerToName(cx, {Nameable::Kind::Discarded, value, cx.draft.reserve(span)});
    noteGivenUp(cx, cx.wrapInCall(Call::Release, span, "the value is +1 and nothing keeps it"), owned);
    return {};
  }
  CallName name = cx.draft.operation(Call::Temporary, span, cx.tokens.spell(span),
                                     "the value is +1, and is released at the end of the full-expression");
  noteGivenUp(cx, name, owned);
  Text temporary = spell::call(name, span);
  EditIndex edit = cx.draft.replace(span, demand == Demand::Convertible ? temporary : spell::pointerIn(temporary));
  cx.site->temporaries.push_back(span);
  if (value) offerToName(cx, {Nameable::Kind::Temporary, value, edit, owned.origin, owned.uncalledOrigin, name});
  return {};
}

void keepAsLinkedSlot(Context &cx, const Expr *value, Value owned) {
  settle(cx, nullptr, cx.spanOf(value), std::move(owned), Demand::Convertible);
  cx.respell(cx.spanOf(value), spell::slotIn);
}

Nameable adoptedValue(Context &cx, const Expr *value, const Value &owned) {
  return {Nameable::Kind::Adopted, value, cx.draft.reserve(cx.spanOf(value)), owned.origin, owned.uncalledOrigin};
}

Value retain(Context &cx, const Expr *expr, Value value, const std::string &reason) {
  if (value.isOwned() || value.kind == Value::Kind::Null || !cx.counts()) return value;
  const auto *literal = dyn_cast<BlockExpr>(expr->IgnoreParenImpCasts());
  if (literal && !cx.draft.plan.closures.empty() && cx.draft.plan.closures.back().home == ClosureHome::Global)
    return value;
  bool isBlock = expr->getType()->isBlockPointerType();
  Call call = value.kind == Value::Kind::Generic ? Call::GenericRetain : isBlock ? Call::RetainBlock : Call::Retain;
  if (!cx.types.isManaged(expr->getType()) && call != Call::GenericRetain) return value;
  if (literal) cx.draft.plan.closures.back().home = ClosureHome::Heap;
  CallName name = cx.wrapInCall(call, cx.spanOf(expr), isBlock ? reason + ", so the block moves to the heap" : reason);
  return {Value::Kind::Owned, name.operation};
}

Value lowerToKeep(Context &cx, const Expr *expr, Demand demand) {
  if (!cx.counts()) return lower(cx, expr, Demand::Exact);
  llvm::SaveAndRestore copied(cx.site->copiedLiteral, expr->IgnoreParenImpCasts());
  return lower(cx, expr, demand);
}

Value lowerRetained(Context &cx, const Expr *expr, const std::string &reason) {
  return retain(cx, expr, lowerToKeep(cx, expr), reason);
}

Value lowerToSlot(Context &cx, const Expr *expr, const std::string &reason) {
  if (!cx.types.isManaged(expr->getType()) || cx.isManual) return lower(cx, expr, Demand::Convertible);
  Value value = lowerRetained(cx, expr, reason);
  if (isa<BlockExpr>(expr->IgnoreParenCasts()) && value.isOwned()) offerToName(cx, adoptedValue(cx, expr, value));
  if (!isUntypedNull(expr, value)) cx.wrapIn(Shim::Adopt, cx.spanOf(expr));
  cx.site->temporaries.push_back(cx.spanOf(expr));
  return value;
}

void lowerAutoreleased(Context &cx, const Expr *expr) {
  Value value = lower(cx, expr, Demand::Owned);
  if (value.kind == Value::Kind::Null) return;
  Call call = expr->isTypeDependent() && !cx.types.isManaged(expr->getType()) ? Call::GenericAutorelease
              : value.isOwned()                                               ? Call::Autorelease
                                                                              : Call::RetainAutorelease;
  noteGivenUp(cx, cx.wrapInCall(call, cx.spanOf(expr), "the variable is autoreleasing, so the pool owns its value"),
              value);
}

void lowerChoice(Context &cx, const AbstractConditionalOperator *choice, Demand demand) {
  bool refers = demand == Demand::Reference || demand == Demand::Target;
  bool isPlace = choice->isTypeDependent()
                     ? (demand == Demand::Reference || demand == Demand::Unknown) && choosesSlot(cx, choice)
                     : refers && choice->isGLValue();
  Demand arm = isPlace ? Demand::Reference : Demand::Exact;
  if (const auto *elvis = dyn_cast<BinaryConditionalOperator>(choice)) {
    lower(cx, elvis->getCommon(), arm);
  } else {
    lower(cx, choice->getCond(), Demand::Convertible);
    lower(cx, choice->getTrueExpr(), arm);
  }
  lower(cx, choice->getFalseExpr(), arm);
  for (const Expr *each : {choice->getTrueExpr(), choice->getFalseExpr()}) {
    // `throw` became a call, whose type must now match the other arm's.
    const auto *thrown = dyn_cast<CXXThrowExpr>(each->IgnoreParenImpCasts());
    bool isCall =
        thrown && (cx.isSjlj() || (thrown->getSubExpr() && cx.types.isManaged(thrown->getSubExpr()->getType())));
    if (!isCall || choice->getType()->isVoidType()) continue;
    if (cx.isSjlj())
      cx.refuse(thrown->getSourceRange(), "with --exceptions=sjlj, 'throw' cannot be an arm of '?:'; use 'if'");
    else
      cx.respell(cx.spanOf(thrown), spell::thrownArm);
  }
}

} // namespace arc::rewriter
