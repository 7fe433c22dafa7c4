#include "lowering/types/named-types.h"

#include "lowering/expressions/expressions.h"
#include "lowering/frame.h"
#include "lowering/templates/evidence.h"
#include "lowering/types/printed-types.h"
#include "lowering/types/type-syntax.h"
#include "lowering/types/wrappers.h"
#include "semantics/library.h"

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

void lowerArgumentsAs(Context &cx, llvm::ArrayRef<TemplateArgumentLoc> arguments,
                      llvm::function_ref<Role(unsigned)> roleAt) {
  for (auto [index, argument] : llvm::enumerate(arguments)) {
    TemplateArgument::ArgKind kind = argument.getArgument().getKind();
    Role role = kind == TemplateArgument::Type ? roleAt(index) : Role::Value;
    llvm::SaveAndRestore scope(cx.templates);
    // What is only asked about an object does not show in the type of the whole parameter or result.
    if (cx.templates.evidence == TemplateScope::Evidence::Declared && role != Role::LibraryArgument)
      cx.templates = withoutInstances(cx);
    if (kind == TemplateArgument::Type) lowerType(cx, argument.getTypeSourceInfo(), role);
    cx.templates.isPattern = false;
    if (kind == TemplateArgument::Expression) lowerUnevaluated(cx, argument.getSourceExpression());
  }
}

template <class Name> void lowerParts(Context &cx, const Name *name, const NamedDecl *named) {
  lowerScope(cx, name->getQualifierLoc());
  if (!name->hasExplicitTemplateArgs()) return;
  if (!named && factsOf(cx, name).has(Fact::Foreign))
    lowerArgumentsAs(cx, name->template_arguments(), [](unsigned) { return Role::LibraryArgument; });
  // Its argument stays as it is, so its type must too.
  else if (cx.templates.keepsExpressions && name->isTypeDependent() && roleOf(named) == LibraryFunction::Forward)
    lowerArgumentsAs(cx, name->template_arguments(), [](unsigned) { return Role::Alias; });
  else
    lowerTemplateArguments(cx, named, name->template_arguments());
}

/// `decltype(...)`, whose end Clang does not always know.
Span spanOfOperator(const Context &cx, TypeLoc type) {
  TokenIndex word = cx.tokenAt(type.getBeginLoc());
  return {word, (cx.tokens.is(word + 1, "(") ? cx.tokens.closing(word + 1) : word + 1) + 1};
}

/// The type of a variable that the output keeps in a box, or that g++ takes for a closure's constant copy.
void lowerTypeOfVariable(Context &cx, const Expr *operand, Span type) {
  const auto *name = dyn_cast<DeclRefExpr>(operand);
  if (isBlockVariable(operand))
    cx.respell(type, spell::withoutReference);
  else if (name && cx.slotVariables.contains(name->getDecl()) && !name->getDecl()->getType().isConstQualified() &&
           cx.frame && name->getDecl()->getDeclContext() != cx.frame->declaration)
    cx.respell(type, spell::withoutConst);
}

void lowerDecltype(Context &cx, DecltypeTypeLoc declared) {
  // In a signature, only the type of a class that stores objects depends on how they are passed.
  Facts facts = cx.templates.evidence == TemplateScope::Evidence::Declared ? cx.instantiations.of(declared) : Facts();
  llvm::SaveAndRestore scope(cx.templates);
  if (facts.has(Fact::Mentions) && !facts.has(Fact::Reaches)) cx.templates = {cx.templates.declaration};
  lowerUnevaluated(cx, declared.getUnderlyingExpr());
  lowerTypeOfVariable(cx, declared.getUnderlyingExpr(), spanOfOperator(cx, declared));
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
    Role role = cx.instantiations.of(member).has(Fact::Foreign) ? Role::LibraryArgument : Role::UserArgument;
    lowerArgumentsAs(cx, argumentsOf(member), [&](unsigned) { return role; });
  } else if (auto name = specifier.getAs<DependentNameTypeLoc>()) {
    lowerScope(cx, name.getQualifierLoc());
  } else if (auto declared = specifier.getAs<DecltypeTypeLoc>()) {
    lowerDecltype(cx, declared);
  } else if (auto ofExpression = specifier.getAs<TypeOfExprTypeLoc>()) {
    lowerUnevaluated(cx, ofExpression.getUnderlyingExpr());
    if (const Expr *operand = ofExpression.getUnderlyingExpr()->IgnoreParens(); !isBlockVariable(operand))
      lowerTypeOfVariable(cx, operand, spanOfOperator(cx, ofExpression));
  } else if (auto ofType = specifier.getAs<TypeOfTypeLoc>()) {
    lowerType(cx, ofType.getUnmodifiedTInfo(), Role::Alias);
  }
}

void lowerScope(Context &cx, NestedNameSpecifierLoc scope) {
  for (; scope; scope = scope.getPrefix())
    if (scope.getNestedNameSpecifier()->getAsType()) lowerSpecifier(cx, scope.getTypeLoc());
}

void lowerTemplateArguments(Context &cx, const NamedDecl *owner, llvm::ArrayRef<TemplateArgumentLoc> arguments) {
  lowerArgumentsAs(cx, arguments, [&](unsigned index) { return roleOfArgument(cx, templateOf(owner), index); });
}

void spellDeducedArguments(Context &cx, TypeLoc written, QualType deduced) {
  const auto *instance = dyn_cast_or_null<ClassTemplateSpecializationDecl>(deduced->getAsCXXRecordDecl());
  if (!instance || !isa_and_nonnull<DeducedTemplateSpecializationType>(written.getType()->getContainedDeducedType()))
    return;
  const ClassTemplateDecl *owner = instance->getSpecializedTemplate();
  bool deducesWrongly = useOfArguments(owner, cx.types) == ArgumentUse::Task
                            ? cx.types.mentionsManaged(deduced)
                            : cx.types.isDialect(owner) && cx.instantiations.isInvolved(owner);
  if (!deducesWrongly) return;
  if (std::string arguments = printArguments(cx, owner, instance->getTemplateArgs()); !arguments.empty())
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
