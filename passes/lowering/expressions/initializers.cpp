#include "lowering/expressions/initializers.h"

#include "lowering/expressions/values.h"
#include "lowering/frame.h"
#include "lowering/templates/dependent-calls.h"
#include "lowering/templates/evidence.h"

using namespace clang;

namespace arc::rewriter {
namespace {

void lowerMembers(Context &cx, const CXXRecordDecl *record, llvm::ArrayRef<Expr *> inits, const FieldDecl *chosen) {
  for (const Expr *base : inits.take_front(record->getNumBases())) lower(cx, base, Demand::Exact);
  inits = inits.drop_front(std::min<size_t>(record->getNumBases(), inits.size()));
  for (const FieldDecl *field : record->fields()) {
    if (inits.empty() || field->isUnnamedBitField() || (chosen && field != chosen)) continue;
    initialize(cx, inits.front(), storageFor(cx, field));
    inits = inits.drop_front();
  }
}

/// The slot's own constructor registers it.
void initializeWeak(Context &cx, const Expr *value) {
  const Expr *source = value->IgnoreParenImpCasts();
  bool isCopy = source->isGLValue() && cx.types.ownershipOf(source) == Ownership::Weak;
  lower(cx, isCopy ? source : value, isCopy ? Demand::Reference : Demand::Convertible);
}

} // namespace

Destination storageFor(const Context &cx, QualType type) {
  return {{cx.types.ownershipOf(type), Form::Slot}, "the element"};
}

Destination storageFor(const Context &cx, const ValueDecl *decl) {
  return {{cx.types.ownershipOf(decl), formOf(cx, decl)},
          "`" + decl->getNameAsString() + "`",
          decl->getType()->isReferenceType(),
          !decl->getType()->isArrayType() && !cx.types.isManaged(decl->getType()) && servesManaged(cx, decl)};
}

const Expr *scalarIn(const Expr *init) {
  const Expr *inner = init ? init->IgnoreImplicit() : nullptr;
  if (const auto *list = dyn_cast_or_null<InitListExpr>(inner))
    return list->getNumInits() == 1 ? scalarIn(list->getInit(0)) : nullptr;
  if (auto *list = const_cast<ParenListExpr *>(dyn_cast_or_null<ParenListExpr>(inner)))
    return list->getNumExprs() == 1 ? list->getExpr(0) : nullptr;
  return isa_and_nonnull<ImplicitValueInitExpr>(inner) ? nullptr : init;
}

bool isMoveInBraces(const Expr *init) {
  const Expr *value = init && isa<InitListExpr>(init->IgnoreImplicit()) ? scalarIn(init) : nullptr;
  return value && endsInMove(value);
}

void lowerAggregate(Context &cx, const Expr *list, const Destination &elements) {
  if (const auto *loop = dyn_cast<ArrayInitLoopExpr>(list))
    return void(lower(cx, loop->getCommonExpr()->getSourceExpr(), Demand::Reference));
  const auto *braces = dyn_cast<InitListExpr>(list);
  llvm::ArrayRef<Expr *> inits = braces ? braces->inits() : cast<CXXParenListInitExpr>(list)->getInitExprs();
  const CXXRecordDecl *record = list->getType()->getAsCXXRecordDecl();
  bool isResolved = !list->getType()->isVoidType() && !list->isTypeDependent();
  if (record && isResolved && !(braces && braces->isTransparent()))
    return lowerMembers(cx, record, inits, braces ? braces->getInitializedFieldInUnion() : nullptr);
  for (const Expr *init : inits)
    if (isResolved && list->getType()->isArrayType())
      initialize(cx, init, elements);
    else if (!isResolved)
      lowerOperand(cx, init, Demand::Unknown);
    else if (init)
      lower(cx, init, init->isGLValue() ? Demand::Reference : Demand::Exact);
}

Value initialize(Context &cx, const Expr *init, const Destination &destination) {
  if (const auto *full = dyn_cast_or_null<FullExpr>(init)) init = full->getSubExpr();
  if (!init || isa<ImplicitValueInitExpr, NoInitExpr>(init)) return {};
  const Place &place = destination.place;
  const auto *temporary = dyn_cast<MaterializeTemporaryExpr>(init->IgnoreParens());
  if (destination.isReference && temporary && cx.counts() && cx.types.isManaged(temporary->getType()) &&
      !place.isCounted() && place.ownership != Ownership::None)
    return initialize(cx, temporary->getSubExpr(), {{place.ownership, Form::Plain}, destination.name});
  if (destination.isReference)
    return lower(cx, init,
                 place.isCounted() || place.ownership == Ownership::None ? Demand::Reference : Demand::Target);
  QualType type = init->getType();
  if (!type.isNull() && type->isArrayType() && isa<InitListExpr, CXXParenListInitExpr>(init)) {
    lowerAggregate(cx, init, destination);
    noteStep(cx, init);
    return {};
  }
  const Expr *value = scalarIn(init);
  bool isCopied = isMoveInBraces(init) && cx.counts();
  if (isCopied && destination.isGeneric) return lower(cx, value, Demand::Exact);
  bool isScalar = value && place.ownership != Ownership::None && !isa<CXXDefaultInitExpr>(value) &&
                  (cx.types.isManaged(value->getType()) || value->isTypeDependent());
  if (!isScalar || cx.isManual) {
    lowerOperand(cx, init, init->isTypeDependent() ? Demand::Unknown : Demand::Exact);
    return {};
  }

  const std::string reason = destination.name + " is strong";
  if (isCopied && place.isCounted()) {
    Value read = lower(cx, value, Demand::Exact);
    if (place.ownership == Ownership::Weak) return {};
    read = retain(cx, value, read, reason);
    if (place.form != Form::Plain) cx.wrapIn(Shim::Adopt, cx.spanOf(value));
    return read;
  }
  if (place.ownership == Ownership::Strong)
    return place.form == Form::Plain ? lowerRetained(cx, value, reason) : lowerToSlot(cx, value, reason);
  if (place.ownership == Ownership::Weak)
    initializeWeak(cx, value);
  else if (place.ownership == Ownership::Autoreleasing)
    lowerAutoreleased(cx, value);
  else
    lower(cx, value, Demand::Exact);
  return {};
}

} // namespace arc::rewriter
