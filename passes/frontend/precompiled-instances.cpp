#include "frontend/precompiled-instances.h"

namespace arc::rewriter {

std::vector<const clang::Decl *> instancesOfPrecompiled(const clang::ASTContext &ast) {
  const auto *listener = dynamic_cast<const PrecompiledInstances *>(ast.getASTMutationListener());
  return listener ? listener->instances : std::vector<const clang::Decl *>();
}

void PrecompiledInstances::note(const clang::Decl *pattern, const clang::Decl *instance) {
  if (pattern->getCanonicalDecl()->isFromASTFile() && !instance->isFromASTFile()) instances.push_back(instance);
}

} // namespace arc::rewriter
