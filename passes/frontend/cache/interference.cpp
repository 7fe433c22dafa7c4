#include "frontend/cache/interference.h"

#include "frontend/cache/scopes.h"

using namespace clang;

namespace arc::rewriter {
namespace {

bool isLibraryScope(const DeclContext *scope) {
  scope = scope->getRedeclContext();
  return scope->isTranslationUnit() || cast<Decl>(scope)->getCanonicalDecl()->isFromASTFile();
}

/// Then the library's templates find it by its arguments, wherever it is declared.
bool takesGlobalOwnType(const FunctionDecl *function) {
  return llvm::any_of(function->parameters(), [](const ParmVarDecl *parameter) {
    QualType type = parameter->getType().getNonReferenceType();
    const Decl *named = type->getAsTagDecl();
    if (const auto *dependent = type->getAs<TemplateSpecializationType>())
      named = dependent->getTemplateName().getAsTemplateDecl();
    return named && !named->isFromASTFile() && named->getDeclContext()->getRedeclContext()->isTranslationUnit();
  });
}

/// Even after the last include, it could change what the library has instantiated already.
bool overloadsLibrary(const NamedDecl *decl) {
  const FunctionDecl *function = decl->getAsFunction();
  return !decl->getDeclContext()->getRedeclContext()->isTranslationUnit() &&
         (isa<UsingDecl>(decl) || (function && !function->isFunctionTemplateSpecialization()));
}

bool sharesNameWithLaterHeader(const NamedDecl *decl, Schedule::Time time, const Schedule &schedule) {
  return llvm::any_of(decl->getDeclContext()->getRedeclContext()->lookup(decl->getDeclName()),
                      [&](const NamedDecl *other) {
                        Schedule::Time declared = schedule.whenDeclared(other);
                        return declared > time && declared != Schedule::never;
                      });
}

bool interferes(const NamedDecl *decl, Schedule::Time time, const Schedule &schedule) {
  // A function with C linkage is merged even with a hidden one, and takes on its attributes.
  if (!isa<NamespaceDecl>(decl) && schedule.whenDeclared(decl->getCanonicalDecl()) > time) return true;
  bool isInSystemHeader = decl->getASTContext().getSourceManager().isInSystemHeader(decl->getLocation());
  if (!isInSystemHeader && overloadsLibrary(decl)) return true;
  if (time >= schedule.lastInclude || isa<ClassTemplateSpecializationDecl, VarTemplateSpecializationDecl>(decl))
    return false;
  // System headers add overloads to each other's sets in any order.
  if (isInSystemHeader)
    return !decl->getUnderlyingDecl()->getAsFunction() && !isa<UsingDecl, UsingDirectiveDecl>(decl) &&
           sharesNameWithLaterHeader(decl, time, schedule);
  const FunctionDecl *function = decl->getAsFunction();
  if (function && function->isOverloadedOperator()) return !takesGlobalOwnType(function);
  return isa<UsingDirectiveDecl>(decl) || sharesNameWithLaterHeader(decl, time, schedule);
}

} // namespace

const NamedDecl *findInterference(ASTContext &ast, const Schedule &schedule,
                                  llvm::function_ref<Schedule::Time(const Decl *)> timeOf) {
  // Lookups load declarations, which must not happen during the walk.
  std::vector<const NamedDecl *> candidates;
  forEachInScope(ast.getTranslationUnitDecl(), [&](const NamedDecl *decl) {
    if (!isLibraryScope(decl->getDeclContext()) || decl->getDeclContext()->isRecord()) return false;
    if (!decl->isImplicit() && decl->getDeclName()) candidates.push_back(decl);
    return true;
  });
  auto found =
      llvm::find_if(candidates, [&](const NamedDecl *decl) { return interferes(decl, timeOf(decl), schedule); });
  return found == candidates.end() ? nullptr : *found;
}

} // namespace arc::rewriter
