// Notes what the input owns, and the conventions of the functions that it uses.
#pragma once

#include "verify/output/reach.h"

namespace arc::rewriter {

/// Finds the plain managed pointers that a type keeps for a library.
class KeptPointers {
public:
  explicit KeptPointers(const Identities &identities) : identities(identities) {}

  /// The type itself if it is such a pointer, or that of a member which a template's argument made one. Else null.
  clang::QualType in(clang::QualType type);
  /// What a library's expression makes lasting room for, or null.
  static clang::QualType allocatedBy(const clang::Stmt *node);

private:
  const Identities &identities;
  llvm::DenseMap<const clang::CXXRecordDecl *, clang::QualType> known;
};

/// The key of the variable, member or element that an expression is. Zero for any other.
Key storageNamedBy(const clang::Expr *expr, const CodeScope &scope, const Identities &identities);

/// The key of a call through a pointer or a block.
Key indirectCallKey(const clang::CallExpr *call, const CodeScope &scope, const Identities &identities);

/// Whether a return statement binds a reference to a temporary.
bool returnsTemporary(const clang::ReturnStmt *exit);

class ObligationRecorder : public CodeObserver {
public:
  explicit ObligationRecorder(Identities &identities) : identities(identities), kept(identities) {}

  void see(const clang::Decl *decl, const CodeScope &scope) override;
  void see(const clang::Stmt *node, const CodeScope &scope) override;

  Obligations obligations;
  bool hasSeenObjects = false;

private:
  void noteFunction(const clang::FunctionDecl *function);
  void noteHolder(clang::QualType type);
  void noteStorage(const clang::ValueDecl *decl, clang::SourceLocation location, const CodeScope &scope);

  Identities &identities;
  KeptPointers kept;
  llvm::DenseSet<const clang::FunctionDecl *> noted;
};

} // namespace arc::rewriter
