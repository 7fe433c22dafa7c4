// Calls that only an instantiation resolves. Their convention comes from the name, and each instantiation must agree.
#pragma once

#include "lowering/context.h"

namespace arc::rewriter {

void lowerGenericCall(Context &cx, const clang::CallExpr *call);

/// `user` is a call, or a construction of a dependent type.
void lowerGenericArguments(Context &cx, const clang::Expr *user, llvm::ArrayRef<const clang::Expr *> arguments);

} // namespace arc::rewriter
