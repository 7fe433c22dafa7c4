#include "lowering/templates/evidence.h"

using namespace clang;

namespace arc::rewriter {

using Evidence = TemplateScope::Evidence;

namespace {

Facts factsOfAllParameters(const Context &cx) {
  Facts facts;
  for (unsigned depth = 0; const Decl *owner = templateAtDepth(cx.templates.declaration, depth); ++depth)
    for (unsigned index = 0; index < parametersOfTemplate(owner)->size(); ++index)
      facts = facts | cx.instantiations.ofParameter(owner, index);
  return facts;
}

} // namespace

TemplateScope scopeOf(const Context &cx, const Decl *decl) {
  bool leavesNothing = isa<ConceptDecl>(decl) || isa_and_nonnull<TypeAliasTemplateDecl>(decl->getDescribedTemplate());
  // A lambda in such text leaves nothing either.
  leavesNothing |= cx.templates.evidence == Evidence::Arguments;
  return {decl, leavesNothing ? Evidence::Arguments : Evidence::Position, {}, nullptr, false, nullptr, leavesNothing};
}

TemplateScope withoutInstances(const Context &cx) {
  TemplateScope scope = cx.templates;
  scope.evidence = Evidence::Arguments;
  scope.keepsExpressions = true;
  return scope;
}

Facts factsOf(const Context &cx, const Expr *expr) {
  if (cx.isManual || cx.templates.keepsExpressions) return {};
  Facts facts = cx.instantiations.of(expr);
  if (facts.has(Fact::Borrowed) && !cx.optimizer.whyLentInAllInstances(writtenPartOf(expr)).empty()) {
    facts.remove(Fact::Borrowed);
    facts.add(Fact::Unowned);
  }
  return facts;
}

Facts factsOf(const Context &cx, const Decl *decl) { return cx.isManual ? Facts() : cx.instantiations.of(decl); }

Facts factsOf(const Context &cx, const TemplateTypeParmType *parameter) {
  const Decl *owner = templateAtDepth(cx.templates.declaration, parameter->getDepth());
  if (!owner) return {};
  Facts facts = cx.instantiations.ofParameter(owner, parameter->getIndex());
  // Clang keeps no trace of matching a partial specialisation.
  if (!isa<TemplateDecl>(owner) && cx.templates.evidence == Evidence::Arguments && cx.instantiations.isInvolved(owner))
    facts = facts | Facts{Fact::Managed, Fact::Reaches, Fact::Mentions, Fact::ManagedClass};
  return facts;
}

Facts factsOf(const Context &cx, TypeLoc type) {
  const TemplateScope &scope = cx.templates;
  if (scope.evidence == Evidence::Position) return cx.instantiations.of(type);
  if (scope.evidence == Evidence::Declared && !scope.declared.has(Fact::Mentions)) return {};
  const Facts possible{Fact::Managed, Fact::Reaches, Fact::Mentions};
  QualType canonical = type.getType().getCanonicalType();
  if (const auto *parameter = dyn_cast<TemplateTypeParmType>(canonical)) return factsOf(cx, parameter);
  if (const auto *pointee =
          canonical->isPointerType() ? canonical->getPointeeType()->getAs<TemplateTypeParmType>() : nullptr)
    return factsOf(cx, pointee).has(Fact::ManagedClass) ? possible : Facts();
  if (scope.evidence == Evidence::Declared) return possible | scope.declared;
  return isInvolved(cx) ? possible | factsOfAllParameters(cx) : Facts();
}

bool isInvolved(const Context &cx, Facts ways) {
  for (unsigned depth = 0; const Decl *owner = templateAtDepth(cx.templates.declaration, depth); ++depth)
    if (cx.instantiations.isInvolved(owner, ways)) return !cx.isManual;
  return false;
}

bool isManagedInSomeInstance(const Context &cx, const CXXRecordDecl *pattern) {
  return factsOf(cx, pattern).has(Fact::ManagedClass);
}

bool servesManaged(const Context &cx, const Expr *expr) {
  return factsOf(cx, expr).hasAny({Fact::Managed, Fact::Converted});
}

bool servesManaged(const Context &cx, const ValueDecl *decl) {
  return mayBeManaged(cx.ast.getBaseElementType(decl->getType())) && factsOf(cx, decl).has(Fact::Reaches);
}

} // namespace arc::rewriter
