// What the instantiations of the user's templates made of each dependent expression and declaration.
#pragma once

#include "semantics/unit.h"

namespace arc::rewriter {

/// The outermost template that a declaration is, or is part of: its first declaration. Null outside templates.
const clang::Decl *outermostTemplateOf(const clang::Decl *decl);

/// Whether a managed pointer occurs anywhere in a type, template arguments and signatures included.
bool mentionsManaged(clang::QualType type, const Types &types);

/// Visits the children of a node, and the body of a block, which Clang does not count as one.
void forEachChild(const clang::Stmt *node, llvm::function_ref<void(const clang::Stmt *)> visit);

class Instantiations {
public:
  explicit Instantiations(const Unit &unit);

  /// The instances that are managed pointers, or calls that take one.
  llvm::ArrayRef<const clang::Expr *> of(const clang::Expr *pattern) const;
  /// Whether some instance of a variable, field or function result has a managed level.
  bool isEverManaged(const clang::Decl *pattern) const { return managedDeclarations.contains(pattern->getLocation()); }
  /// Whether some instance of a variable has a C++ destructor.
  bool isEverDestroyed(const clang::Decl *pattern) const { return destroyedVariables.contains(pattern->getLocation()); }

  bool usesManaged(const clang::Decl *outermost) const { return users.contains(outermost); }
  bool takesManaged(const clang::Decl *outermost) const { return takers.contains(outermost); }

private:
  void collect(const clang::Decl *decl, const clang::Decl *outermost);
  void collect(const clang::Stmt *node, const clang::Decl *outermost);
  void collectInstance(const clang::Decl *instance, const clang::TemplateArgumentList *arguments,
                       const clang::Decl *outermost);
  void noteArgument(const clang::TemplateArgument &argument, const clang::Decl *outermost);

  const Unit &unit;
  llvm::DenseMap<std::pair<clang::SourceLocation, clang::SourceLocation>, llvm::SmallVector<const clang::Expr *, 2>>
      expressions;
  llvm::DenseSet<clang::SourceLocation> managedDeclarations, destroyedVariables;
  llvm::DenseSet<const clang::Decl *> users, takers, visited;
};

} // namespace arc::rewriter
