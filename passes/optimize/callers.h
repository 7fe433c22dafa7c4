// The functions of which every call is in sight, so that they and their callers may agree on less work.
#pragma once

#include "optimize/summaries.h"

namespace arc::rewriter {

class Callers {
public:
  Callers(const Unit &unit, Summaries &summaries);

  /// True if the function is private to the main file, and only ever called by name from code that is rewritten.
  bool areAllKnown(const clang::FunctionDecl *function) const { return closed.contains(function->getCanonicalDecl()); }
  /// True if, besides, each caller holds this argument until the call is over.
  bool holdArgument(const clang::FunctionDecl *function, unsigned index) const;

private:
  void visit(const clang::Decl *decl);
  void visitClosures(const clang::Stmt *node);
  void noteCalls(const clang::Decl *code);
  void noteName(const clang::NamedDecl *named, clang::SourceLocation location);
  bool isHeld(const clang::Expr *argument, const Timeline &caller, Period call) const;
  void dropNamedElsewhere();
  void dropUsedByLibraries(const clang::Decl *decl);
  void dropUsedIn(const clang::Stmt *node);

  const Unit &unit;
  Summaries &summaries;
  llvm::DenseSet<const clang::FunctionDecl *> closed;
  llvm::DenseSet<std::pair<const clang::FunctionDecl *, unsigned>> unheld;
  llvm::DenseSet<TokenIndex> understood; ///< Names that declare a function, or call one directly.
};

} // namespace arc::rewriter
