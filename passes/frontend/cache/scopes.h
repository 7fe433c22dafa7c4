// Walks what is declared at namespace scope.
#pragma once

#include "frontend/clang-ast.h"

namespace arc::rewriter {

/// Visits the named declarations that this parse made in a scope, and the constants of its plain enums. It enters the
/// namespaces for which `visit` returns true.
inline void forEachInScope(const clang::DeclContext *scope, llvm::function_ref<bool(const clang::NamedDecl *)> visit) {
  for (const clang::Decl *decl : scope->noload_decls()) {
    if (decl->isFromASTFile()) continue;
    const auto *named = dyn_cast<clang::NamedDecl>(decl);
    if (named && !visit(named)) continue;
    if (const auto *inner = dyn_cast<clang::DeclContext>(decl))
      if (inner->isNamespace() || inner->isTransparentContext()) forEachInScope(inner, visit);
  }
}

} // namespace arc::rewriter
