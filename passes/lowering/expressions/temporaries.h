// Temporaries of class type, which end with their full-expression unless a `longjmp` leaves it.
#pragma once

#include "lowering/context.h"

namespace arc::rewriter {

/// Call for any expression, once it is lowered.
void noteTemporary(Context &cx, const clang::Expr *expr);

/// Call for the callee and the arguments of a call, once they are lowered.
void noteOperand(Context &cx, const clang::Expr *operand);

} // namespace arc::rewriter
