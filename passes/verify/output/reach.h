// Walks the code that a translation unit can run: the user's, and what that instantiates of libraries.
#pragma once

#include "verify/output/identities.h"

namespace arc::rewriter {

struct CodeScope {
  Author author = Author::User;
  Key context = 0;
  const clang::FunctionDecl *function = nullptr; ///< Null in a block, and outside functions.
  Origin entry;                                  ///< Outside the user's code: the place in it that leads here.
  const clang::FunctionDecl *entered = nullptr;  ///< What is called there.
};

class CodeObserver {
public:
  CodeObserver() = default;
  CodeObserver(const CodeObserver &) = delete;
  CodeObserver &operator=(const CodeObserver &) = delete;
  virtual ~CodeObserver() = default;

  /// A function with a body, a variable, a member or a class. Parents come before their parts.
  virtual void see(const clang::Decl *decl, const CodeScope &scope) = 0;
  /// A statement or expression. The operands of `sizeof` and the like, and discarded branches, are left out.
  virtual void see(const clang::Stmt *node, const CodeScope &scope) = 0;
};

/// An instantiation counts only if it is used: one that overload resolution merely tried does not.
void walkReachableCode(clang::ASTContext &ast, Identities &identities, llvm::ArrayRef<CodeObserver *> observers);

/// Where an expression is said to be. Unlike `getExprLoc`, it takes constant time in a chain of calls.
clang::SourceLocation anchorOf(const clang::Expr *expr);

/// What a call or a construction runs, if that is known.
const clang::FunctionDecl *functionCalledBy(const clang::Stmt *node);

/// The arguments of a call or a construction, with the object of a member operator.
llvm::ArrayRef<const clang::Expr *> argumentsGivenBy(const clang::Stmt *node);

} // namespace arc::rewriter
