#include "semantics/library-conversions.h"

#include "semantics/walks.h"

using namespace clang;

namespace arc::rewriter {

void LibraryConversions::noteConstructor(const CXXConstructorDecl *constructor) {
  if (!constructor->isUsed() || constructor->getPrimaryTemplate() || constructor->getNumParams() == 0 ||
      !constructor->isConvertingConstructor(/*AllowExplicit=*/false))
    return;
  if (types.isManaged(constructor->getParamDecl(0)->getType())) candidates.insert(constructor->getCanonicalDecl());
}

void LibraryConversions::noteUse(const Expr *expr) {
  const Decl *used = nullptr;
  if (const auto *name = dyn_cast<DeclRefExpr>(expr)) used = name->getDecl();
  if (const auto *member = dyn_cast<MemberExpr>(expr)) used = member->getMemberDecl();
  if (const auto *construction = dyn_cast<CXXConstructExpr>(expr)) used = construction->getConstructor();
  if (const auto *function = dyn_cast_or_null<FunctionDecl>(used); function && function->isTemplateInstantiation())
    libraryFunctions.insert(function);
}

void LibraryConversions::search(const Stmt *node) {
  if (const auto *expr = dyn_cast<Expr>(node)) noteUse(expr);
  const auto *construction = dyn_cast<CXXConstructExpr>(node);
  if (construction && construction->getParenOrBraceRange().isInvalid() &&
      candidates.erase(construction->getConstructor()->getCanonicalDecl()))
    reached.push_back(construction->getConstructor());
  forEachChild(node, [&](const Stmt *child) { search(child); });
}

std::vector<const CXXConstructorDecl *> LibraryConversions::find() {
  // The list grows as it is searched.
  for (size_t index = 0; index < libraryFunctions.size() && !candidates.empty(); ++index) {
    const FunctionDecl *function = libraryFunctions[index]->getDefinition();
    if (!function || !function->getBody() || types.isDialect(function)) continue;
    if (const auto *constructor = dyn_cast<CXXConstructorDecl>(function))
      for (const CXXCtorInitializer *initializer : constructor->inits()) search(initializer->getInit());
    search(function->getBody());
  }
  return reached;
}

} // namespace arc::rewriter
