// Finds the user's constructors that library templates reach by an implicit conversion from a managed pointer.
// In the output that pointer is a slot class, and C++ makes only one such conversion.
#pragma once

#include "semantics/types.h"

#include <llvm/ADT/SetVector.h>

namespace arc::rewriter {

class LibraryConversions {
public:
  explicit LibraryConversions(const Types &types) : types(types) {}

  /// Call for each constructor, and each expression, in the user's code.
  void noteConstructor(const clang::CXXConstructorDecl *constructor);
  void noteUse(const clang::Expr *expr);

  std::vector<const clang::CXXConstructorDecl *> find();

private:
  void search(const clang::Stmt *node);

  const Types &types;
  llvm::SetVector<const clang::FunctionDecl *> libraryFunctions;
  llvm::DenseSet<const clang::Decl *> candidates;
  std::vector<const clang::CXXConstructorDecl *> reached;
};

} // namespace arc::rewriter
