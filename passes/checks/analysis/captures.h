// What a lambda or a block captures, in one shape.
#pragma once

#include "checks/analysis/index.h"

namespace arc::rewriter::checks {

struct Capture {
  enum Kind { Copy, Reference, Shared /* `__block` */ } kind;
  const clang::VarDecl *variable; ///< Null for `this`.
  clang::SourceLocation location; ///< In the capture list, else the first use.
  const clang::LambdaCapture *ofLambda = nullptr;

  /// What `[name = value]` is given, else null.
  const clang::Expr *init() const;
};

llvm::SmallVector<Capture, 4> capturesOf(const Index &index, const clang::Expr *closure);

/// The code of a lambda or block.
const Body *bodyOfClosure(const Index &index, const clang::Expr *closure);

} // namespace arc::rewriter::checks
