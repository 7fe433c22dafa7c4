// Whether a step can throw.
#pragma once

#include "frontend/sources.h"

namespace arc::rewriter {

/// Judged by `noexcept` alone, so that a header gets the same answer everywhere. Operands do not count.
bool mayThrow(const clang::Expr *step);

/// What looking into callees shows, for the sjlj model, in which only the user's own code throws.
class Throwing {
public:
  enum class Risk { None, Unknown, Seen };

  explicit Throwing(const Sources &sources) : sources(sources) {}

  /// Operands do not count.
  Risk ofStep(const clang::Stmt *step);

private:
  Risk ofTree(const clang::Stmt *node);
  Risk ofFunction(const clang::FunctionDecl *function);

  const Sources &sources;
  llvm::DenseMap<const clang::FunctionDecl *, Risk> functions;
};

} // namespace arc::rewriter
