#include "lowering/templates/dependent-expressions.h"

#include "lowering/expressions/calls.h"
#include "lowering/expressions/casts.h"
#include "lowering/expressions/storage.h"
#include "lowering/expressions/stores.h"
#include "lowering/expressions/values.h"
#include "lowering/frame.h"
#include "lowering/templates/dependent-calls.h"
#include "lowering/templates/type-parameters.h"
#include "lowering/types/named-types.h"
#include "lowering/types/written-types.h"

using namespace clang;

namespace arc::rewriter {
namespace {

bool refers(Demand demand) { return demand == Demand::Reference || demand == Demand::Unknown; }

/// A by-value parameter or a static variable, which stays plain.
bool isPlainVariable(const Context &cx, const Expr *expr) {
  const auto *name = dyn_cast<DeclRefExpr>(expr);
  const auto *member = dyn_cast<MemberExpr>(expr);
  const auto *variable = dyn_cast_or_null<VarDecl>(name ? name->getDecl() : member ? member->getMemberDecl() : nullptr);
  if (!variable || variable->getType().getNonPackExpansionType()->isReferenceType() ||
      cx.slotVariables.contains(variable))
    return false;
  Ownership written = cx.types.writtenOwnership(variable);
  return (written == Ownership::None || written == Ownership::Strong) && variable->getTLSKind() == VarDecl::TLS_None &&
         (isa<ParmVarDecl>(variable) || variable->hasGlobalStorage());
}

/// For a name that only an instantiation resolves: whether it finds a static strong variable.
bool findsPlainVariable(const Context &cx, const Expr *expr) {
  bool isAssumed = isa<DependentScopeDeclRefExpr>(expr), isFirst = true;
  for (const Expr *instance : cx.instantiations.of(expr)) {
    const auto *name = dyn_cast<DeclRefExpr>(instance);
    const auto *member = dyn_cast<MemberExpr>(instance);
    const ValueDecl *found = name ? name->getDecl() : member ? member->getMemberDecl() : nullptr;
    if (!found || formOf(cx, found) != Form::Plain) continue;
    bool isStrong = cx.types.ownershipOf(found) == Ownership::Strong;
    if (cx.templates.isPruned && std::exchange(isFirst, false)) isAssumed = isStrong;
    if (isStrong != isAssumed)
      cx.refuse(expr->getSourceRange(), "the ownership of '" + found->getNameAsString() +
                                            "' cannot be told from this "
                                            "template's text; name a static member as 'T::name', and make it strong");
  }
  return isAssumed;
}

void lowerVariableName(Context &cx, const Expr *expr, Demand demand) {
  if (!refers(demand) || !servesManaged(cx, expr)) return;
  bool isDependentName = isa<DependentScopeDeclRefExpr, CXXDependentScopeMemberExpr>(expr);
  if (!(isDependentName ? findsPlainVariable(cx, expr) : isPlainVariable(cx, expr))) return;
  const auto *name = dyn_cast<DeclRefExpr>(expr);
  if (name && isa<ParmVarDecl>(name->getDecl()) && name->getDecl()->getDeclContext() == cx.initializing) return;
  cx.wrapIn("ARC_SLOT", cx.spanOf(expr));
}

void lowerAssignment(Context &cx, const Expr *target, const Expr *value) {
  const auto *pointee = dyn_cast<UnaryOperator>(target->IgnoreParens());
  const auto *name = dyn_cast<DeclRefExpr>((pointee ? pointee->getSubExpr() : target)->IgnoreParenImpCasts());
  if (name && cx.types.writtenOwnership(name->getDecl()) == Ownership::Autoreleasing && cx.counts())
    lowerAutoreleased(cx, value);
  else
    lower(cx, value, cx.types.isManaged(value->getType()) ? Demand::Convertible : Demand::Target);
  lower(cx, target, Demand::Reference);
}

/// An operator may call a function that returns an object.
void claimOperatorResult(Context &cx, const Expr *expr, bool isAccess) {
  if (!cx.counts() || !cx.templates.mayBeManaged) return;
  bool returnsObject = llvm::any_of(cx.instantiations.of(expr), [&](const Expr *instance) {
    return isa<CallExpr>(instance) && instance->isPRValue() && cx.types.isManaged(instance->getType());
  });
  if (cx.templates.isPruned ? returnsObject : isAccess)
    cx.wrapInCall(Call::GenericClaim, cx.spanOf(expr),
                  "if the operator returns an object, that is +0 and is taken over");
  else if (returnsObject)
    cx.refuse(expr->getSourceRange(),
              "in a header's template, only '*' and '[]' may be operators that return an object; "
              "call the operator by name");
}

void lowerOperator(Context &cx, const Expr *expr, OverloadedOperatorKind kind, llvm::ArrayRef<const Expr *> operands,
                   Demand demand) {
  if (kind == OO_Equal) return lowerAssignment(cx, operands[0], operands[1]);
  bool isAccess = kind == OO_Subscript || (kind == OO_Star && operands.size() == 1);
  bool isTest = kind == OO_Exclaim || kind == OO_AmpAmp || kind == OO_PipePipe || kind == OO_EqualEqual ||
                kind == OO_ExclaimEqual;
  bool isAddress = kind == OO_Amp && operands.size() == 1;
  for (const Expr *operand : operands) {
    Demand wanted = isAddress ? Demand::Reference : kind == OO_ArrowStar ? Demand::Exact : Demand::Convertible;
    if (kind == OO_Comma && operand == operands.back() && !wantsOwned(demand)) wanted = demand;
    // `&T::member` must stay as it is.
    if (isAddress && isa<DependentScopeDeclRefExpr>(operand) && !cx.templates.isPruned) wanted = Demand::Target;
    lower(cx, operand, wanted);
  }
  QualType first = operands.front()->getType();
  if (!isTest && !isAddress && kind != OO_Comma)
    claimOperatorResult(cx, expr,
                        isAccess && demand != Demand::Reference && !first->isPointerType() && !first->isArrayType());
}

/// Returns false if the expression is no operator.
bool lowerAnyOperator(Context &cx, const Expr *expr, Demand demand) {
  const auto *overloaded = dyn_cast<CXXOperatorCallExpr>(expr);
  if (overloaded && overloaded->getOperator() != OO_Call)
    lowerOperator(cx, expr, overloaded->getOperator(), {overloaded->getArgs(), overloaded->getNumArgs()}, demand);
  else if (const auto *binary = dyn_cast<BinaryOperator>(expr))
    lowerOperator(cx, expr, BinaryOperator::getOverloadedOperator(binary->getOpcode()),
                  {binary->getLHS(), binary->getRHS()}, demand);
  else if (const auto *unary = dyn_cast<UnaryOperator>(expr))
    lowerOperator(cx, expr, UnaryOperator::getOverloadedOperator(unary->getOpcode()), unary->getSubExpr(), demand);
  else if (const auto *element = dyn_cast<ArraySubscriptExpr>(expr))
    lowerOperator(cx, expr, OO_Subscript, {element->getLHS(), element->getRHS()}, demand);
  else
    return false;
  return true;
}

void lowerParts(Context &cx, const Expr *expr, Demand demand) {
  const auto *binary = dyn_cast<BinaryOperator>(expr);
  if (binary && binary->getOpcode() == BO_Assign && cx.types.isManaged(binary->getLHS()->getType())) {
    if (cx.types.ownershipOf(binary->getLHS()) == Ownership::Weak && cx.counts() && !refers(demand))
      lowerWeakStore(cx, binary);
    else
      lowerStore(cx, binary, refers(demand));
    return;
  }
  if (lowerAnyOperator(cx, expr, demand)) return;
  if (const auto *call = dyn_cast<CallExpr>(expr)) {
    lowerGenericCall(cx, call);
  } else if (const auto *construction = dyn_cast<CXXUnresolvedConstructExpr>(expr)) {
    lowerType(cx, construction->getTypeSourceInfo(), Role::Value);
    lowerGenericArguments(cx, construction, {construction->arg_begin(), construction->arg_end()});
  } else if (const auto *member = dyn_cast<CXXDependentScopeMemberExpr>(expr)) {
    lowerName(cx, expr);
    if (!member->isImplicitAccess()) lower(cx, member->getBase(), Demand::Convertible);
  } else if (const auto *fold = dyn_cast<CXXFoldExpr>(expr)) {
    for (const Expr *operand : {fold->getLHS(), fold->getRHS()}) lower(cx, operand, Demand::Convertible);
  } else {
    lowerOperands(cx, expr, demand);
    if (isa<CXXNewExpr>(expr) && cx.counts() && servesManaged(cx, expr))
      cx.wrapInCall(Call::GenericAdopt, cx.spanOf(expr), "a new object is +1");
  }
  lowerVariableName(cx, expr, demand);
}

} // namespace

Value lowerGeneric(Context &cx, const Expr *expr, Demand demand) {
  if (const auto *paren = dyn_cast<ParenExpr>(expr)) return lower(cx, paren->getSubExpr(), demand);
  lowerParts(cx, expr, demand);
  noteStep(cx, expr);
  if (!servesManaged(cx, expr)) return {};
  cx.site->hasTemporaries = true;
  bool isPlain = isPlainVariable(cx, expr) ||
                 isa<CXXThisExpr, CastExpr, AbstractConditionalOperator, CXXUnresolvedConstructExpr>(expr);
  if ((demand == Demand::Exact || demand == Demand::OwnedExact) && !isPlain) cx.wrapIn("ARC_LOAD", cx.spanOf(expr));
  if (demand == Demand::Unknown && isPlain && expr->isPRValue() && cx.counts())
    cx.wrapInCall(Call::GenericOwn, cx.spanOf(expr), "it is passed to code that may keep it");
  return {Value::Kind::Generic};
}

bool mayBeWeak(const Context &cx, const Expr *expr) {
  if (!expr->isTypeDependent() || !servesManaged(cx, expr) || !cx.counts() || isPlainVariable(cx, expr->IgnoreParens()))
    return false;
  if (!cx.templates.isPruned) return !expr->getType()->isPointerType() || isa<MemberExpr>(expr);
  return llvm::any_of(cx.instantiations.of(expr), [&](const Expr *instance) {
    return instance->isGLValue() && cx.types.ownershipOf(instance) == Ownership::Weak;
  });
}

void lowerGenericCopy(Context &cx, const Expr *init, const std::string &name) {
  if (cx.types.isManaged(init->getType())) return void(lowerToSlot(cx, init, name + " is strong"));
  bool isGeneric = lower(cx, init, Demand::Target).kind == Value::Kind::Generic;
  bool isClaimed = cx.templates.isPruned &&
                   llvm::all_of(cx.instantiations.of(init),
                                [](const Expr *instance) {
                                  return isa<CallExpr, CXXNewExpr, ImplicitCastExpr, ExprWithCleanups>(instance) &&
                                         instance->isPRValue();
                                }) &&
                   isa<CallExpr, CXXNewExpr>(init);
  if (isGeneric && !isClaimed) cx.wrapInCall(Call::GenericOwn, cx.spanOf(init), name + " is strong if it is an object");
}

} // namespace arc::rewriter
