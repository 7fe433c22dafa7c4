#include "lowering/templates/dependent-expressions.h"

#include "lowering/expressions/storage.h"
#include "lowering/expressions/stores.h"
#include "lowering/expressions/values.h"
#include "lowering/shortcuts.h"
#include "lowering/templates/dependent-calls.h"
#include "lowering/templates/evidence.h"
#include "lowering/types/named-types.h"
#include "lowering/types/written-types.h"
#include "semantics/library.h"

using namespace clang;

namespace arc::rewriter {
namespace {

bool refers(Demand demand) { return demand == Demand::Reference || demand == Demand::Unknown; }

/// A parameter or a borrowed local that is a plain pointer, or a view of one.
const VarDecl *plainVariableIn(const Context &cx, const Expr *expr) {
  const auto *name = dyn_cast<DeclRefExpr>(writtenPartOf(expr));
  const auto *variable = name ? dyn_cast<VarDecl>(name->getDecl()) : nullptr;
  if (!variable || cx.slotVariables.contains(variable)) return nullptr;
  const auto *parameter = dyn_cast<ParmVarDecl>(variable);
  if (!parameter) return cx.optimizer.whyBorrowed(variable).empty() ? nullptr : variable;
  if (parameter->getType().getNonPackExpansionType()->isReferenceType())
    return isView(parameter, cx.types) ? parameter : nullptr;
  Ownership written = cx.types.writtenOwnership(parameter);
  return written == Ownership::None || written == Ownership::Strong ? parameter : nullptr;
}

bool isUnheld(const Context &cx, const VarDecl *variable) {
  const auto *parameter = dyn_cast<ParmVarDecl>(variable);
  return parameter && parameter->getDeclContext() == cx.initializing && !isView(parameter, cx.types);
}

/// `x` in `std::forward<T>(x)` or `std::move(x)`, if it is such a variable.
const Expr *forwardedVariableIn(const Context &cx, const Expr *expr) {
  const Expr *operand = movedOrForwardedBy(expr->IgnoreParens());
  return operand && plainVariableIn(cx, operand) ? operand : nullptr;
}

/// A plain pointer that nothing owns, such as `this`, or a choice between values.
bool isUnownedValue(const Expr *expr, Facts facts) {
  return facts.has(Fact::Unowned) || isa<CXXFoldExpr>(expr) ||
         (isa<AbstractConditionalOperator>(expr) && facts.has(Fact::Xvalue));
}

/// Whether no instance can have a slot class here.
bool isAlwaysPlain(const Context &cx, const Expr *expr, Facts facts) {
  if (isa<AbstractConditionalOperator>(expr)) return true;
  if (const Expr *forwarded = forwardedVariableIn(cx, expr))
    return isAlwaysPlain(cx, forwarded, factsOf(cx, forwarded));
  if (facts.hasAny({Fact::Weak, Fact::Unretained, Fact::Borrowed, Fact::Retained, Fact::Converted})) return false;
  if (const VarDecl *variable = plainVariableIn(cx, expr)) {
    const auto *parameter = dyn_cast<ParmVarDecl>(variable);
    if (!parameter) return true;
    // A library gives its comparators and hashes slots.
    const auto *function = dyn_cast<FunctionDecl>(parameter->getDeclContext());
    bool refersToSlot = factsOf(cx, parameter).has(Fact::Reference) && !isView(parameter, cx.types);
    return !refersToSlot && !cx.instantiations.passesSlotsToAll() &&
           !(function && function->getOverloadedOperator() == OO_Call);
  }
  return !facts.hasAny({Fact::Lvalue, Fact::Xvalue}) && !isa<CXXFoldExpr, StmtExpr>(expr);
}

void makeSlot(Context &cx, const Expr *expr, Facts facts) {
  const VarDecl *variable = plainVariableIn(cx, expr);
  if (isUnownedValue(expr, facts) || (variable && isUnheld(cx, variable)))
    cx.wrapInCall(Call::GenericOwn, cx.spanOf(expr), "it is passed to code that may keep it");
  else if (variable || facts.has(Fact::PlainPlace))
    cx.wrapIn(facts.has(Fact::Xvalue) ? Shim::GenericForwarded : Shim::GenericSlot, cx.spanOf(expr));
}

void lowerAssignment(Context &cx, const Expr *assignment, const Expr *target, const Expr *value) {
  const VarDecl *variable = plainVariableIn(cx, target);
  if (Excuse why = cx.optimizer.whyBorrowed(variable); !why.empty()) {
    lowerOperand(cx, value, Demand::Convertible);
    dropStore(cx, assignment, target, why);
    return;
  }
  if (factsOf(cx, target).has(Fact::Autoreleasing) && servesManaged(cx, target) && cx.counts())
    lowerAutoreleased(cx, value);
  else
    lowerOperand(cx, value, cx.types.isManaged(value->getType()) ? Demand::Convertible : Demand::Target);
  lower(cx, target, Demand::Reference);
}

void lowerOperator(Context &cx, const Expr *expr, OverloadedOperatorKind kind, llvm::ArrayRef<const Expr *> operands,
                   Demand demand) {
  if (kind == OO_Equal) {
    lowerAssignment(cx, expr, operands[0], operands[1]);
    return ownResult(cx, expr);
  }
  bool isAddress = kind == OO_Amp && operands.size() == 1;
  for (const Expr *operand : operands) {
    Demand wanted = isAddress ? Demand::Reference : kind == OO_ArrowStar ? Demand::Exact : Demand::Convertible;
    if (kind == OO_Comma && operand == operands.back() && !wantsOwned(demand)) wanted = demand;
    lowerOperand(cx, operand, wanted);
  }
  ownResult(cx, expr);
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

void lowerFold(Context &cx, const CXXFoldExpr *fold) {
  if (factsOf(cx, fold).hasAny({Fact::Borrowed, Fact::Retained}) && cx.counts())
    cx.refuse(fold->getSourceRange(), "an operator that returns an object cannot be folded, since nothing could take "
                                      "over the results in between; use recursion");
  for (const Expr *operand : {fold->getLHS(), fold->getRHS()})
    lowerOperand(cx, operand, fold->getOperator() == BO_Assign ? Demand::Reference : Demand::Convertible);
}

void lowerConstruction(Context &cx, const CXXUnresolvedConstructExpr *construction) {
  lowerType(cx, construction->getTypeSourceInfo(), Role::Value);
  bool mayBeCast = construction->getNumArgs() == 1 && !construction->isListInitialization();
  for (const Expr *argument : construction->arguments())
    lowerOperand(cx, argument, mayBeCast ? Demand::Exact : Demand::Unknown);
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
    lowerConstruction(cx, construction);
  } else if (const auto *member = dyn_cast<CXXDependentScopeMemberExpr>(expr)) {
    lowerName(cx, expr);
    if (!member->isImplicitAccess()) lower(cx, member->getBase(), Demand::Convertible);
  } else if (const auto *fold = dyn_cast<CXXFoldExpr>(expr)) {
    lowerFold(cx, fold);
  } else {
    lowerOperands(cx, expr, demand);
    if (isa<CXXNewExpr, ExplicitCastExpr>(expr)) ownResult(cx, expr);
  }
}

void lowerRequirement(Context &cx, const concepts::ExprRequirement *requirement) {
  if (requirement->isExprSubstitutionFailure()) return;
  const Expr *expr = requirement->getExpr();
  lowerUnevaluated(cx, expr);
  const auto &result = requirement->getReturnTypeRequirement();
  if (!result.isTypeConstraint()) return;
  const TypeConstraint *constraint = result.getTypeConstraint();
  if (const ASTTemplateArgumentListInfo *written = constraint->getTemplateArgsAsWritten())
    lowerTemplateArguments(cx, constraint->getNamedConcept(), written->arguments());
  // The concept is given the expression's type, which may be a slot class.
  if (isInvolved(cx, {Fact::Mentions}) && !requirement->hasNoexceptRequirement() && mayBeManaged(expr->getType()))
    cx.respell(cx.spanOf(expr), spell::bareValue);
}

} // namespace

void ownImplicitResult(Context &cx, const Expr *expr) {
  Facts facts = cx.counts() ? factsOf(cx, expr) : Facts();
  if (facts.has(Fact::Converted))
    cx.wrapInCall(Call::GenericConvert, cx.spanOf(expr), "if it converts to an object, that is +0 and is taken over");
  if (facts.has(Fact::Arrow))
    cx.wrapInCall(Call::GenericArrow, cx.spanOf(expr), "if its `->` returns an object, that is +0 and is taken over");
}

Value lowerGeneric(Context &cx, const Expr *expr, Demand demand) {
  if (const auto *paren = dyn_cast<ParenExpr>(expr)) return lower(cx, paren->getSubExpr(), demand);
  {
    // A parameter that is only read need not become a slot on its way through `std::forward`.
    bool isRead = (demand == Demand::Exact || demand == Demand::Convertible) && forwardedVariableIn(cx, expr);
    llvm::SaveAndRestore keeps(cx.templates.keepsExpressions, cx.templates.keepsExpressions || isRead);
    lowerParts(cx, expr, demand);
  }
  noteStep(cx, expr);
  if (expr != writtenPartOf(expr)) return {};
  ownImplicitResult(cx, expr);
  if (!servesManaged(cx, expr)) return {};
  if (cx.site) cx.site->temporaries.push_back(cx.spanOf(expr));
  Facts facts = factsOf(cx, expr);
  if (refers(demand))
    makeSlot(cx, expr, facts);
  else if ((demand == Demand::Exact || demand == Demand::OwnedExact) && !isAlwaysPlain(cx, expr, facts))
    cx.wrapIn(Shim::GenericLoad, cx.spanOf(expr));
  return {Value::Kind::Generic};
}

void lowerGenericView(Context &cx, const Expr *argument) {
  const Expr *forwarded = forwardedVariableIn(cx, argument);
  const VarDecl *variable = plainVariableIn(cx, forwarded ? forwarded : argument);
  bool isPlain = variable && !isUnheld(cx, variable);
  if (lower(cx, argument, isPlain ? Demand::Convertible : Demand::Reference).kind == Value::Kind::Generic &&
      !(isPlain && isAlwaysPlain(cx, argument, factsOf(cx, argument))))
    cx.wrapIn(Shim::GenericUnwrap, cx.spanOf(argument));
}

void lowerGenericCopy(Context &cx, const Expr *init, const std::string &name) {
  if (cx.types.isManaged(init->getType())) return void(lowerToSlot(cx, init, name + " is strong"));
  bool isGeneric = lower(cx, init, Demand::Target).kind == Value::Kind::Generic;
  Facts facts = factsOf(cx, init);
  if (isGeneric && (facts.hasAny({Fact::Lvalue, Fact::Xvalue}) || isUnownedValue(init->IgnoreParens(), facts)))
    cx.wrapInCall(Call::GenericOwn, cx.spanOf(init), name + " is strong if it is an object");
}

void lowerRequirements(Context &cx, const RequiresExpr *requirements) {
  llvm::SaveAndRestore scope(cx.templates, withoutInstances(cx));
  for (const ParmVarDecl *parameter : requirements->getLocalParameters())
    lowerDeclarator(cx, {parameter->getTypeSourceInfo()->getTypeLoc(), Role::UserArgument, parameter});
  for (const concepts::Requirement *requirement : requirements->getRequirements()) {
    if (const auto *type = dyn_cast<concepts::TypeRequirement>(requirement); type && !type->isSubstitutionFailure())
      lowerType(cx, type->getType(), Role::Alias);
    else if (const auto *expr = dyn_cast<concepts::ExprRequirement>(requirement))
      lowerRequirement(cx, expr);
    else if (const auto *nested = dyn_cast<concepts::NestedRequirement>(requirement);
             nested && !nested->hasInvalidConstraint())
      lowerUnevaluated(cx, nested->getConstraintExpr());
  }
}

} // namespace arc::rewriter
