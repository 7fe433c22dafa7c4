#include "lowering/templates/explicit-instances.h"

#include "lowering/types/printed-types.h"
#include "lowering/types/wrappers.h"
#include "semantics/dependent-types.h"

#include <llvm/ADT/Sequence.h>

using namespace clang;

namespace arc::rewriter {
namespace {

/// What follows `template` in each explicit instantiation that may be a function's.
std::vector<Span> findDeclarations(const TokenStream &tokens) {
  std::vector<Span> found;
  for (TokenIndex at = 0; at < tokens.tokens.size(); ++at) {
    if (!tokens.is(at, "template") || tokens.is(at + 1, "<") || tokens.is(at + 1, "class") ||
        tokens.is(at + 1, "struct") || (at > 0 && llvm::is_contained({".", "->", "::"}, tokens[at - 1].text)))
      continue;
    Span &span = found.emplace_back(Span{at + 1, at + 1});
    while (span.end < tokens.tokens.size() && !tokens.is(span.end, ";")) ++span.end;
  }
  return found;
}

/// Whether the output spells some type of it otherwise than the source does.
bool changesSpelling(const Context &cx, const FunctionDecl *instance) {
  auto changes = [&](QualType type, bool isViewed) {
    QualType value = isViewed ? type.getNonReferenceType() : type;
    bool isPlain =
        cx.types.isManaged(value) && value->isPointerType() && cx.types.ownershipOf(value) == Ownership::Strong;
    return cx.types.mentionsManaged(type) && !isPlain;
  };
  const auto *method = dyn_cast<CXXMethodDecl>(instance);
  const auto *owner = dyn_cast_or_null<ClassTemplateSpecializationDecl>(method ? method->getParent() : nullptr);
  auto changesArgument = [&](const TemplateArgument &argument) {
    return argument.getKind() == TemplateArgument::Type && changes(argument.getAsType(), false);
  };
  const TemplateArgumentList *arguments = instance->getTemplateSpecializationArgs();
  return changes(instance->getReturnType(), returnsView(instance, cx.types)) ||
         llvm::any_of(instance->parameters(),
                      [&](const ParmVarDecl *each) { return changes(each->getType(), isView(each, cx.types)); }) ||
         (owner && llvm::any_of(owner->getTemplateArgs().asArray(), changesArgument)) ||
         (arguments && llvm::any_of(arguments->asArray(), changesArgument));
}

std::string printDeclaration(const Context &cx, const FunctionDecl *instance) {
  std::vector<std::string> parameters;
  for (const ParmVarDecl *parameter : instance->parameters()) {
    Ownership ownership = cx.types.ownershipOf(parameter);
    parameters.push_back(printType(cx, parameter->getType(), roleOfParameter(parameter, cx.types),
                                   ownership == Ownership::None ? Ownership::Strong : ownership));
  }
  const auto *method = dyn_cast<CXXMethodDecl>(instance);
  std::string name = method
                         ? printType(cx, cx.ast.getRecordType(method->getParent())) + "::" + instance->getNameAsString()
                         : instance->getQualifiedNameAsString();
  std::string result;
  if (instance->getDeclaredReturnType()->getContainedAutoType())
    result = instance->getDeclaredReturnType().getAsString(cx.ast.getPrintingPolicy()) + " ";
  else if (!isa<CXXConstructorDecl, CXXConversionDecl>(instance))
    result = printType(cx, instance->getReturnType(), roleOfResult(instance, cx.types)) + " ";
  if (instance->getPrimaryTemplate() && !isa<CXXConstructorDecl>(instance))
    name += printArguments(cx, instance->getPrimaryTemplate(), *instance->getTemplateSpecializationArgs());
  return result + name + "(" + llvm::join(parameters, ", ") + ")" + (method && method->isConst() ? " const" : "");
}

} // namespace

void lowerExplicitInstances(Context &cx) {
  llvm::ArrayRef<const FunctionDecl *> instances = cx.instantiations.explicitInstances;
  if (llvm::none_of(instances, [&](const FunctionDecl *each) { return changesSpelling(cx, each); })) return;

  // Clang knows where an instance was first asked for. The same words elsewhere mean the same function.
  std::vector<Span> declarations = findDeclarations(cx.tokens);
  std::map<std::string, const FunctionDecl *> meanings;
  std::vector<const FunctionDecl *> unplaced;
  for (const FunctionDecl *instance : instances) {
    std::optional<TokenIndex> at = cx.unit.sources.tokenAt(instance->getPointOfInstantiation());
    auto found = llvm::find_if(declarations, [&](Span span) { return at && span.contains(only(*at)); });
    if (found == declarations.end())
      unplaced.push_back(instance);
    else
      meanings[cx.tokens.spell(*found, ~0U)] = instance;
  }
  for (Span span : declarations) {
    auto isNamed = [&](const FunctionDecl *instance) {
      std::string name = instance->getNameAsString();
      return llvm::any_of(llvm::seq(span.begin, span.end), [&](TokenIndex at) { return cx.tokens.is(at, name); });
    };
    const FunctionDecl *instance = meanings[cx.tokens.spell(span, ~0U)];
    if (!instance && llvm::count_if(unplaced, isNamed) == 1) instance = *llvm::find_if(unplaced, isNamed);
    if (!instance || !changesSpelling(cx, instance)) continue;
    for (TokenIndex at = span.begin; at < span.end; ++at) cx.claimedTokens.insert(at);
    cx.draft.replace(span, printDeclaration(cx, instance));
  }
}

} // namespace arc::rewriter
