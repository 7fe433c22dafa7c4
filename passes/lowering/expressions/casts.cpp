#include "lowering/expressions/casts.h"

#include "lowering/expressions/storage.h"
#include "lowering/expressions/values.h"
#include "lowering/partners.h"
#include "lowering/templates/dependent-calls.h"
#include "lowering/templates/dependent-expressions.h"
#include "lowering/types/named-types.h"
#include "lowering/types/written-types.h"

using namespace clang;

namespace arc::rewriter {
namespace {

Keyword bridgeOf(Context &cx, const CastExpr *cast) {
  const auto *written = dyn_cast<CStyleCastExpr>(cast);
  if (!written) return Keyword::None;
  TokenIndex word = cx.tokenAt(written->getLParenLoc()) + 1;
  Keyword keyword = cx.tokens[word].keyword;
  if (keyword < Keyword::Bridge || keyword > Keyword::BridgeTransfer) return Keyword::None;
  cx.claimedTokens.insert(word);
  const Expr *managed = keyword == Keyword::BridgeTransfer ? cast : cast->getSubExprAsWritten();
  if (keyword != Keyword::Bridge && !cx.types.isManaged(managed->getType()) && !managed->isTypeDependent() &&
      !isNull(cx, managed))
    cx.refuse(only(word),
              keyword == Keyword::BridgeTransfer ? "'__bridge_transfer' must cast to a managed pointer"
                                                 : "'__bridge_retained' must cast from a managed pointer",
              Problem::BadQualifier);
  return cx.counts() ? keyword : Keyword::Bridge;
}

void lowerWrittenType(Context &cx, const ExplicitCastExpr *cast) {
  const TypeSourceInfo *type = cast->getTypeInfoAsWritten();
  const auto *construction = dyn_cast<CXXTemporaryObjectExpr>(cast->getSubExpr()->IgnoreImplicit());
  if (construction && construction->getTypeSourceInfo() == type) return;
  lowerType(cx, type, Role::Value);
  spellDeducedArguments(cx, type->getTypeLoc(), cast->getType());
  // A block is a class in the output, which converts only to `void *` and to an object.
  QualType from = cast->getSubExprAsWritten()->getType(), to = cast->getType();
  if (cast->isGLValue() || (!from->isBlockPointerType() && !to->isBlockPointerType())) return;
  bool isToData = to->isPointerType() && !to->isVoidPointerType() && !cx.types.isManaged(to);
  if (isToData || (to->isIntegerType() && !to->isBooleanType()))
    cx.respell(cx.spanOf(cast->getSubExpr()), isToData ? spell::toAnyPointer : spell::toVoidPointer);
  else if (isa<CXXReinterpretCastExpr>(cast))
    cx.draft.replace(only(cx.tokenAt(cast->getBeginLoc())), spell::staticCastKeyword());
}

Value lowerImplicit(Context &cx, const ImplicitCastExpr *cast, Demand demand) {
  const Expr *operand = cast->getSubExpr();
  bool isRead = cast->getCastKind() == CK_LValueToRValue;
  bool isValue = demand == Demand::Exact || demand == Demand::Convertible || wantsOwned(demand);
  if (cast->getCastKind() == CK_ArrayToPointerDecay || (operand->isGLValue() && !isRead))
    return lower(cx, operand, Demand::Reference);
  if (!isValue && (isRead || demand != Demand::Discarded)) demand = Demand::Exact;
  if (wantsOwned(demand) && !cx.types.isManaged(cast->getType())) demand = Demand::Exact;
  Value value = lower(cx, operand, demand);
  QualType from = operand->getType(), to = cast->getType();
  Ownership ownership = from->isPointerType() && to->isPointerType() ? cx.types.ownershipOf(operand) : Ownership::None;
  if (cast->getCastKind() == CK_NoOp && !cx.isManual && Place{ownership}.isCounted() &&
      addsConstPointee(cx, from->getPointeeType(), to->getPointeeType()))
    cx.wrapIn(Shim::ToConst, cx.spanOf(operand));
  return value;
}

Value lowerExplicit(Context &cx, const ExplicitCastExpr *cast, Demand demand) {
  const Expr *operand = cast->getSubExpr();
  Keyword bridge = bridgeOf(cx, cast);
  if (bridge == Keyword::BridgeRetained) {
    lowerRetained(cx, cast->getSubExprAsWritten(), "`__bridge_retained` hands a reference to the plain pointer");
    return {};
  }
  if (cast->getType()->isVoidType())
    return lower(cx, operand,
                 demand == Demand::Discarded ? demand
                 : operand->isGLValue()      ? Demand::Target
                                             : Demand::Convertible);
  if (cast->isGLValue()) return lower(cx, operand, Demand::Reference);

  // Only an instance knows which constructor is given the object.
  if (cast->getCastKind() == CK_Dependent && cast->getType()->isRecordType() &&
      cx.types.isManaged(operand->getType())) {
    lowerOperand(cx, operand, Demand::Exact);
    return {};
  }

  bool isManaged = cx.types.isManaged(cast->getType()) && cx.counts();
  if (isManaged && operand->getType()->isBlockPointerType() && !cast->getType()->isBlockPointerType())
    return lowerRetained(cx, operand, "it is cast to an object");
  bool passesOwned =
      isManaged && wantsOwned(demand) && cx.types.isManaged(operand->getType()) && !isa<CXXDynamicCastExpr>(cast);
  Value value = lower(cx, operand, passesOwned ? Demand::OwnedExact : Demand::Exact);
  if (bridge == Keyword::BridgeTransfer) return ownedFrom(cx, OriginKind::Expression, cx.spanOf(cast));
  // Clang looks for no conversion function while the operand's value depends on a template.
  if (cast->getCastKind() == CK_Dependent && !operand->isTypeDependent() && operand->getType()->isRecordType())
    ownImplicitResult(cx, operand);
  return value.kind == Value::Kind::Generic ? Value() : value;
}

} // namespace

Value lowerCast(Context &cx, const CastExpr *cast, Demand demand) {
  if (const auto *implicit = dyn_cast<ImplicitCastExpr>(cast)) return lowerImplicit(cx, implicit, demand);
  const auto *written = llvm::cast<ExplicitCastExpr>(cast);
  Value value = lowerExplicit(cx, written, demand);
  lowerWrittenType(cx, written);
  return value.isOwned() ? settle(cx, cast, cx.spanOf(cast), value, demand) : value;
}

} // namespace arc::rewriter
