#include "lowering/templates/signatures.h"

#include "lowering/expressions/expressions.h"
#include "lowering/templates/evidence.h"

#include <clang/AST/ASTLambda.h>
#include <llvm/ADT/Sequence.h>

using namespace clang;

namespace arc::rewriter {
namespace {

/// With its semicolon, if it has no body.
Span spanOfDeclaration(const Context &cx, const FunctionDecl *function) {
  Span span = cx.spanOf(function->getSourceRange());
  if (const FunctionTemplateDecl *owner = function->getDescribedFunctionTemplate();
      owner && cx.unit.sources.tokenAt(owner->getBeginLoc()))
    span.begin = std::min(span.begin, cx.tokenAt(owner->getBeginLoc()));
  if (function->doesThisDeclarationHaveABody() && !function->isDefaulted()) return span;
  while (span.end < cx.tokens.tokens.size() && !cx.tokens.is(span.last(), ";")) ++span.end;
  return span;
}

void repeat(Context &cx, Span declaration, const std::set<unsigned> &masks) {
  Text copies;
  for (unsigned mask : masks) {
    if (!copies.empty()) copies += Break{declaration.begin};
    copies += {Variant{mask}, declaration};
  }
  cx.draft.replace(declaration, {copies, Variant{0}});
}

std::string spellWhole(const Context &cx, SourceRange range) { return cx.tokens.spell(cx.spanOf(range), ~0U); }

bool isEdited(const Context &cx, const DeclaratorDecl *decl) {
  Span span = cx.spanOf(decl->getSourceRange());
  return llvm::any_of(cx.draft.edits, [&](const Edit &edit) { return span.contains(edit.span); });
}

bool hasWrittenGuide(const Context &cx, ClassTemplateDecl *owner) {
  return llvm::any_of(owner->getDeclContext()->lookup(cx.ast.DeclarationNames.getCXXDeductionGuideName(owner)),
                      [](const NamedDecl *guide) { return !guide->isImplicit(); });
}

/// Empty if one of the class's parameters has no name.
Text guideFor(const Context &cx, const ClassTemplateDecl *owner, const FunctionTemplateDecl *own,
              const std::vector<std::string> &parameters) {
  std::vector<std::string> declared, arguments;
  for (const NamedDecl *parameter : *owner->getTemplateParameters()) {
    if (!parameter->getIdentifier()) return {};
    declared.push_back(spellWhole(cx, parameter->getSourceRange()));
    arguments.push_back(parameter->getNameAsString() + (parameter->isParameterPack() ? "..." : ""));
  }
  if (own)
    for (const NamedDecl *parameter : *own->getTemplateParameters())
      if (!parameter->isImplicit()) declared.push_back(spellWhole(cx, parameter->getSourceRange()));
  return spell::deductionGuide(owner->getNameAsString(), declared, parameters, arguments);
}

} // namespace

TemplateScope signatureScopeOf(const Context &cx, const FunctionDecl *function, TemplateSignature &signature) {
  TemplateScope scope = cx.templates;
  if (scope.evidence == TemplateScope::Evidence::Arguments) return scope;
  scope.evidence = TemplateScope::Evidence::Declared;
  scope.declared = factsOf(cx, function);
  scope.signature = signature.owner ? &signature : nullptr;
  scope.keepsExpressions = true;
  return scope;
}

void lowerConstraint(Context &cx, const Expr *condition) {
  llvm::SaveAndRestore scope(cx.templates, withoutInstances(cx));
  cx.templates.isPattern = false;
  lowerUnevaluated(cx, condition);
}

bool hasSharedNames(const Context &cx, const FunctionDecl *pattern) {
  return !isLambdaCallOperator(pattern) && llvm::any_of(pattern->redecls(), [&](const FunctionDecl *each) {
    return !cx.unit.sources.isInMainFile(each->getLocation());
  });
}

bool mayReturnSlot(const Context &cx, const FunctionDecl *pattern) {
  return hasSharedNames(cx, pattern) && !conventionOf(pattern, cx.types).returnsRetained &&
         !factsOf(cx, pattern).hasAny({Fact::Weak, Fact::Unretained, Fact::NamedManaged});
}

std::vector<unsigned> overloadsOf(const Context &cx, const FunctionDecl *pattern) {
  SetOf<unsigned> seen = cx.instantiations.overloadsOf(pattern);
  // Another file may need the template as it is written.
  seen.add(0, hasSharedNames(cx, pattern));
  std::vector<unsigned> masks;
  llvm::copy_if(llvm::seq(1U << mostOverloadedParameters), std::back_inserter(masks),
                [&](unsigned mask) { return seen.has(mask); });
  return masks;
}

void finishSignature(Context &cx, const TemplateSignature &signature) {
  const FunctionDecl *function = signature.owner->getTemplatedDecl();
  if (signature.change.isValid() && !cx.unit.sharedFacts && hasSharedNames(cx, function) &&
      factsOf(cx, function).has(Fact::NamedUnmanaged))
    cx.refuse(signature.change,
              "this type must be rewritten for an instance that has objects, which would rename an instance that has "
              "none and that other files share; give objects an overload of their own, or make the result 'auto'");
  if (!signature.overloaded) return;

  std::set<unsigned> masks;
  for (unsigned mask : overloadsOf(cx, function)) masks.insert(mask & signature.overloaded);
  repeat(cx, spanOfDeclaration(cx, function), masks);
}

bool canRepeat(const Decl *partial) {
  const auto *record = dyn_cast<ClassTemplatePartialSpecializationDecl>(partial);
  if (!record) return isa<VarTemplatePartialSpecializationDecl>(partial);
  return record->isThisDeclarationADefinition() && llvm::all_of(record->decls(), [](const Decl *member) {
           return llvm::none_of(member->redecls(), std::mem_fn(&Decl::isOutOfLine)) || member->isImplicit();
         });
}

void repeatPattern(Context &cx, const Decl *partial, unsigned overloaded) {
  if (!overloaded) return;
  std::set<unsigned> masks;
  for (unsigned mask = 0; mask <= overloaded; ++mask) masks.insert(mask & overloaded);
  Span span = cx.spanOf({parametersOfTemplate(partial)->getTemplateLoc(), partial->getEndLoc()});
  while (span.end < cx.tokens.tokens.size() && !cx.tokens.is(span.last(), ";")) ++span.end;
  repeat(cx, span, masks);
}

void addDeductionGuides(Context &cx, const CXXRecordDecl *pattern) {
  ClassTemplateDecl *owner = pattern->getDescribedClassTemplate();
  if (!owner || cx.isManual) return;
  Span whole = cx.spanOf(owner->getSourceRange());
  auto add = [&](const FunctionTemplateDecl *own, auto &&declarators, auto spell) {
    if (llvm::none_of(declarators, [&](const auto *each) { return isEdited(cx, each); }) || hasWrittenGuide(cx, owner))
      return;
    std::vector<std::string> parameters;
    for (const auto *each : declarators) parameters.push_back(spell(each));
    cx.draft.wrap({}, only(whole.end), {Break{whole.begin}, guideFor(cx, owner, own, parameters)});
  };
  if (factsOf(cx, pattern).has(Fact::Guides))
    add(nullptr, pattern->fields(), [&](const FieldDecl *field) { return field->getType().getAsString(); });
  for (const Decl *member : pattern->decls())
    if (const auto *constructor = dyn_cast_or_null<CXXConstructorDecl>(member->getAsFunction());
        constructor && !constructor->isImplicit() && factsOf(cx, constructor).has(Fact::Guides))
      add(constructor->getDescribedFunctionTemplate(), constructor->parameters(),
          [&](const ParmVarDecl *parameter) { return spellWhole(cx, parameter->getSourceRange()); });
}

void addSlotConstructor(Context &cx, const CXXConstructorDecl *constructor) {
  if (!constructor->isFirstDecl() || !factsOf(cx, constructor).has(Fact::TakesSlots)) return;
  const ParmVarDecl *parameter = constructor->getParamDecl(0);
  Span whole = spanOfDeclaration(cx, constructor), type = cx.spanOf(parameter->getSourceRange());
  if (parameter->getIdentifier()) type.end = cx.tokenAt(parameter->getLocation());
  std::string name = constructor->getParent()->getNameAsString();
  bool isConsumed = conventionOf(constructor, cx.types).consumes(0);
  cx.draft.wrap({}, whole, {Break{whole.begin}, spell::slotConstructor(name, type, isConsumed)});
}

} // namespace arc::rewriter
