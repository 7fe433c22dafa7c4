// Clang drops `__weak` and `__unsafe_unretained` from a type that is not yet known to be a pointer, as in
// `std::vector<__weak T>`. This puts them back once the template is parsed, and before it can be instantiated.
#pragma once

#include "frontend/clang-ast.h"

#include <clang/Frontend/CompilerInstance.h>

namespace arc::rewriter {

class DependentQualifiers {
public:
  explicit DependentQualifiers(clang::CompilerInstance &compiler) : compiler(compiler) {}

  /// Call with each token that the parser is given.
  void see(const clang::Token &token);

private:
  void seeInAttribute(const clang::Token &token);
  void restore();

  clang::CompilerInstance &compiler;
  /// The qualifiers that are not restored yet, by the tokens on either side of them.
  llvm::DenseMap<clang::SourceLocation, clang::Qualifiers::GC> before, after;
  /// In each scope, the last declaration that was looked at.
  llvm::DenseMap<const clang::DeclContext *, clang::Decl *> searched;
  clang::SourceLocation previous;
  clang::Qualifiers::GC qualifier = clang::Qualifiers::GCNone;
  unsigned depth = 0;
  bool isInAttribute = false, isInOwnership = false;
};

} // namespace arc::rewriter
