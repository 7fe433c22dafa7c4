#include "semantics/facts.h"

using namespace clang;

namespace arc::rewriter {
namespace {

/// What a node that C++ adds is made of. Null for one that is written.
const Expr *insideImplicit(const Expr *expr) {
  if (const auto *paren = dyn_cast<ParenExpr>(expr)) return paren->getSubExpr();
  if (const auto *expansion = dyn_cast<PackExpansionExpr>(expr)) return expansion->getPattern();
  if (const Expr *inner = expr->IgnoreImplicit(); inner != expr) return inner;
  if (const auto *construction = dyn_cast<CXXConstructExpr>(expr)) {
    bool isWritten = isa<CXXTemporaryObjectExpr>(expr) || construction->getParenOrBraceRange().isValid();
    return isWritten || construction->getNumArgs() == 0 ? nullptr : construction->getArg(0);
  }
  const auto *call = dyn_cast<CXXMemberCallExpr>(expr);
  const auto *member = call ? dyn_cast<MemberExpr>(call->getCallee()) : nullptr;
  bool isConversion = member && isa<CXXConversionDecl>(member->getMemberDecl()) && member->getMemberLoc().isInvalid();
  return isConversion ? member->getBase() : nullptr;
}

} // namespace

const Expr *writtenPartOf(const Expr *expr) {
  while (const Expr *inner = insideImplicit(expr)) expr = inner;
  return expr;
}

SourceLocation filingPlaceOf(const Expr *expr) {
  if (const auto *overloaded = dyn_cast<CXXOperatorCallExpr>(expr)) {
    bool isBracketed = overloaded->getOperator() == OO_Call || overloaded->getOperator() == OO_Subscript;
    return isBracketed ? overloaded->getRParenLoc() : overloaded->getOperatorLoc();
  }
  if (const auto *call = dyn_cast<CallExpr>(expr)) return call->getRParenLoc();
  if (const auto *element = dyn_cast<ArraySubscriptExpr>(expr)) return element->getRBracketLoc();
  if (isa<CXXUnresolvedConstructExpr, CXXConstructExpr, CXXFunctionalCastExpr, CXXScalarValueInitExpr>(expr))
    return expr->getEndLoc();
  if (const auto *name = dyn_cast<DeclRefExpr>(expr)) return name->getLocation();
  if (const auto *name = dyn_cast<DependentScopeDeclRefExpr>(expr)) return name->getLocation();
  if (const auto *overloads = dyn_cast<OverloadExpr>(expr)) return overloads->getNameLoc();
  if (const auto *member = dyn_cast<CXXDependentScopeMemberExpr>(expr)) return member->getMemberLoc();
  if (const auto *choice = dyn_cast<AbstractConditionalOperator>(expr)) return choice->getQuestionLoc();
  if (const auto *fold = dyn_cast<CXXFoldExpr>(expr)) return fold->getEllipsisLoc();
  // One that is not written has the place of the member's name.
  if (const auto *self = dyn_cast<CXXThisExpr>(expr); self && self->isImplicit()) return {};
  return expr->getExprLoc();
}

SourceLocation filingPlaceOf(TypeLoc type) {
  type = type.getUnqualifiedLoc();
  if (auto elaborated = type.getAs<ElaboratedTypeLoc>()) return filingPlaceOf(elaborated.getNamedTypeLoc());
  if (type.getAs<DecltypeTypeLoc>() || type.getAs<TypeOfExprTypeLoc>()) return type.getLocalSourceRange().getBegin();
  return type.getLocalSourceRange().getEnd();
}

Facts factsOfType(QualType type, Ownership ownership, const Types &types) {
  Facts facts;
  facts.add(Fact::ManagedClass, types.isManagedClass(type.getNonReferenceType()->getAsCXXRecordDecl()));
  facts.add(Fact::StartsAtZero, types.startsAtZero(type));
  if (!types.mentionsManaged(type)) return facts;
  facts.add(Fact::Mentions);
  facts.add(Fact::Reaches, !types.managedLevel(type).isNull());
  facts.add(Fact::Managed, types.isManaged(type.getNonReferenceType()));
  facts.add(Fact::Reference, type->isReferenceType() && facts.has(Fact::Managed));
  facts.add(Fact::Weak, ownership == Ownership::Weak);
  facts.add(Fact::Unretained, ownership == Ownership::Unretained);
  facts.add(Fact::Autoreleasing, ownership == Ownership::Autoreleasing);
  return facts;
}

} // namespace arc::rewriter
