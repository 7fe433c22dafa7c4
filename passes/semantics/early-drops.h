// Constructors that may release an object before they have a place to hold their parameters.
#pragma once

#include "semantics/passing.h"
#include "semantics/unit.h"

namespace arc::rewriter {

/// The arguments of an initialiser before which a comma can stand without changing their meaning.
llvm::SmallVector<const clang::Expr *, 4> operandsOf(const clang::CXXCtorInitializer *initializer, const Unit &unit);

class EarlyDrops {
public:
  explicit EarlyDrops(const Unit &unit) : unit(unit) {}

  /// Whether the caller must hold the argument: it goes to such a constructor, directly or through a library.
  bool endangers(const clang::FunctionDecl *callee, const clang::Expr *argument, Passing passing);

private:
  bool dropsEarly(const clang::FunctionDecl *function);
  bool passesOnToOne(const clang::FunctionDecl *definition);

  const Unit &unit;
  llvm::DenseMap<const clang::FunctionDecl *, bool> answers;
};

} // namespace arc::rewriter
