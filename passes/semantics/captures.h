// What a lambda or a block takes from the code around it.
#pragma once

#include "frontend/clang-ast.h"

namespace arc::rewriter {

struct Captured {
  enum Kind { Copy, Reference, Shared /* `__block` */ } kind;
  const clang::VarDecl *variable; ///< Null for `this`. For a structured binding, the whole of which it is a part.
  clang::SourceLocation location; ///< In the capture list, else the first use.
  const clang::LambdaCapture *written = nullptr; ///< Null unless a lambda's list names it.

  /// Of the variable, or of what that refers to.
  clang::QualType type() const { return variable->getType().getNonReferenceType(); }
  /// What `[name = value]` is given, else null.
  const clang::Expr *init() const;
};

using Captures = llvm::SmallVector<Captured, 4>;

/// Those that are written, then the others in order of first use. They are found from the text, since Clang lists
/// them only once a template is instantiated.
Captures capturesOf(const clang::Expr *closure);

/// True if the variable's name, used in `context`, means a closure's copy and not the variable itself.
bool namesCopy(const clang::VarDecl *variable, const clang::DeclContext *context);

/// True if evaluating `node`, or running a closure in it, uses the variable.
bool refersTo(const clang::Stmt *node, const clang::VarDecl *variable);

} // namespace arc::rewriter
