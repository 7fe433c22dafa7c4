// Gives a statement's inner values names, and statements of their own, where order and deaths stay the same.
#pragma once

#include "lowering/frame.h"

namespace arc::rewriter {

/// Call it once the value is lowered.
void offerToName(Context &cx, Nameable nameable);

/// Make one before a full-expression that runs once for each run of its statement is lowered, and finish it after.
class NamedValues {
public:
  /// `declared` is the variable that `whole` initialises.
  NamedValues(Context &cx, const clang::Expr *whole, const clang::VarDecl *declared = nullptr);

  /// Fills the site's `hoisted`, and if `canFollow` its `endings`.
  void finish(bool canFollow);

private:
  Context &cx;
  const clang::Expr *whole;
  const clang::VarDecl *declared;
  size_t earlierOperations;
};

} // namespace arc::rewriter
