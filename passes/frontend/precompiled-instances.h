// The specialisations that a parse adds to precompiled templates.
#pragma once

#include "frontend/clang-ast.h"

#include <clang/AST/ASTMutationListener.h>

namespace arc::rewriter {

/// With the translation unit's `noload_decls()`, these lead to all that the file declares or instantiates for its own
/// types. `decls()` would load every precompiled header, included or not. Empty if the header cache is not in use.
std::vector<const clang::Decl *> instancesOfPrecompiled(const clang::ASTContext &ast);

/// Collects them while it is the AST's mutation listener.
class PrecompiledInstances : public clang::ASTMutationListener {
public:
  void AddedCXXTemplateSpecialization(const clang::ClassTemplateDecl *of,
                                      const clang::ClassTemplateSpecializationDecl *added) override {
    note(of, added);
  }
  void AddedCXXTemplateSpecialization(const clang::VarTemplateDecl *of,
                                      const clang::VarTemplateSpecializationDecl *added) override {
    note(of, added);
  }
  void AddedCXXTemplateSpecialization(const clang::FunctionTemplateDecl *of,
                                      const clang::FunctionDecl *added) override {
    note(of, added);
  }

  std::vector<const clang::Decl *> instances;

private:
  void note(const clang::Decl *pattern, const clang::Decl *instance);
};

} // namespace arc::rewriter
