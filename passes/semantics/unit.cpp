#include "semantics/unit.h"

namespace arc::rewriter {

std::vector<const clang::Decl *> Unit::userDeclarations() const {
  std::vector<const clang::Decl *> found;
  for (const clang::Decl *decl : ast.getTranslationUnitDecl()->noload_decls())
    if (!decl->isImplicit() && !decl->isFromASTFile() && sources.kindOf(decl->getLocation()) != FileKind::System)
      found.push_back(decl);
  return found;
}

Diagnostic &Unit::report(Problem problem, clang::SourceRange where, std::string message) const {
  diagnostics.push_back({problem, describe(problem).severity, sources.rangeOf(where), std::move(message), {}, {}});
  return diagnostics.back();
}

} // namespace arc::rewriter
