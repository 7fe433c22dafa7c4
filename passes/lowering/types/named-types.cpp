#include "lowering/types/named-types.h"

#include "lowering/expressions/expressions.h"
#include "lowering/templates/type-parameters.h"
#include "lowering/types/printed-types.h"
#include "lowering/types/slot-spelling.h"
#include "lowering/types/type-syntax.h"

using namespace clang;

namespace arc::rewriter {
namespace {

const TemplateDecl *templateOf(const NamedDecl *decl) {
  if (!decl) return nullptr;
  decl = decl->getUnderlyingDecl();
  if (const auto *function = dyn_cast<FunctionDecl>(decl)) return function->getPrimaryTemplate();
  if (const auto *variable = dyn_cast<VarTemplateSpecializationDecl>(decl)) return variable->getSpecializedTemplate();
  if (const auto *record = dyn_cast<ClassTemplateSpecializationDecl>(decl)) return record->getSpecializedTemplate();
  return dyn_cast<TemplateDecl>(decl);
}

template <class Specialization> std::vector<TemplateArgumentLoc> argumentsOf(Specialization type) {
  std::vector<TemplateArgumentLoc> arguments;
  arguments.reserve(type.getNumArgs());
  for (unsigned index = 0; index < type.getNumArgs(); ++index) arguments.push_back(type.getArgLoc(index));
  return arguments;
}

template <class Name> void lowerParts(Context &cx, const Name *name, const NamedDecl *named) {
  lowerScope(cx, name->getQualifierLoc());
  lowerTemplateArguments(cx, named, name->template_arguments());
}

} // namespace

void lowerSpecifier(Context &cx, TypeLoc specifier) {
  if (auto elaborated = specifier.getAs<ElaboratedTypeLoc>()) {
    lowerScope(cx, elaborated.getQualifierLoc());
    lowerSpecifier(cx, elaborated.getNamedTypeLoc());
  } else if (auto instance = specifier.getAs<TemplateSpecializationTypeLoc>()) {
    lowerTemplateArguments(cx, instance.getTypePtr()->getTemplateName().getAsTemplateDecl(), argumentsOf(instance));
  } else if (auto member = specifier.getAs<DependentTemplateSpecializationTypeLoc>()) {
    lowerScope(cx, member.getQualifierLoc());
    lowerTemplateArguments(cx, nullptr, argumentsOf(member));
  } else if (auto name = specifier.getAs<DependentNameTypeLoc>()) {
    lowerScope(cx, name.getQualifierLoc());
  } else if (auto declared = specifier.getAs<DecltypeTypeLoc>()) {
    lowerUnevaluated(cx, declared.getUnderlyingExpr());
    if (isBlockVariable(declared.getUnderlyingExpr()))
      cx.draft.wrap("std::remove_reference_t<", cx.spanOf(declared.getSourceRange()), ">");
  } else if (auto ofExpression = specifier.getAs<TypeOfExprTypeLoc>()) {
    lowerUnevaluated(cx, ofExpression.getUnderlyingExpr());
  } else if (auto ofType = specifier.getAs<TypeOfTypeLoc>()) {
    lowerType(cx, ofType.getUnmodifiedTInfo(), Role::Alias);
  }
}

void lowerScope(Context &cx, NestedNameSpecifierLoc scope) {
  for (; scope; scope = scope.getPrefix())
    if (scope.getNestedNameSpecifier()->getAsType()) lowerSpecifier(cx, scope.getTypeLoc());
}

void lowerTemplateArguments(Context &cx, const NamedDecl *owner, llvm::ArrayRef<TemplateArgumentLoc> arguments) {
  for (auto [index, argument] : llvm::enumerate(arguments)) {
    if (argument.getArgument().getKind() == TemplateArgument::Type)
      lowerType(cx, argument.getTypeSourceInfo(), roleOfArgument(cx, templateOf(owner), index));
    else if (argument.getArgument().getKind() == TemplateArgument::Expression)
      lowerUnevaluated(cx, argument.getSourceExpression());
  }
}

void spellDeducedArguments(Context &cx, TypeLoc written, QualType deduced) {
  const auto *instance = dyn_cast_or_null<ClassTemplateSpecializationDecl>(deduced->getAsCXXRecordDecl());
  if (!instance || !isa_and_nonnull<DeducedTemplateSpecializationType>(written.getType()->getContainedDeducedType()))
    return;
  const Decl *owner = instance->getSpecializedTemplate()->getCanonicalDecl();
  bool deducesWrongly = isPackagedTask(instance->getSpecializedTemplate())
                            ? mentionsManaged(deduced, cx.types)
                            : cx.types.isDialect(owner) && (!cx.unit.sources.isInMainFile(owner->getLocation()) ||
                                                            cx.instantiations.usesManaged(owner));
  if (!deducesWrongly) return;
  if (std::string arguments = printArguments(cx, instance); !arguments.empty())
    cx.draft.wrap({}, only(cx.tokenAt(bare(written).getEndLoc())), arguments);
}

void lowerName(Context &cx, const Expr *expr) {
  if (const auto *name = dyn_cast<DeclRefExpr>(expr)) {
    lowerParts(cx, name, name->getDecl());
  } else if (const auto *member = dyn_cast<MemberExpr>(expr)) {
    lowerParts(cx, member, member->getMemberDecl());
  } else if (const auto *overloads = dyn_cast<OverloadExpr>(expr)) {
    auto first = llvm::find_if(overloads->decls(), templateOf);
    lowerParts(cx, overloads, first == overloads->decls_end() ? nullptr : *first);
  } else if (const auto *dependent = dyn_cast<DependentScopeDeclRefExpr>(expr)) {
    lowerParts(cx, dependent, nullptr);
  } else if (const auto *dependentMember = dyn_cast<CXXDependentScopeMemberExpr>(expr)) {
    lowerParts(cx, dependentMember, nullptr);
  } else if (const auto *constraint = dyn_cast<ConceptSpecializationExpr>(expr)) {
    lowerTemplateArguments(cx, constraint->getNamedConcept(), constraint->getTemplateArgsAsWritten()->arguments());
  }
}

} // namespace arc::rewriter
