// Expressions whose type only an instantiation knows. They get forms that do nothing unless it is managed.
#pragma once

#include "lowering/expressions/expressions.h"

namespace arc::rewriter {

Value lowerGeneric(Context &cx, const clang::Expr *expr, Demand demand);

/// Whether a dependent expression may be a weak slot, whose own conversion would put its object in the pool.
bool mayBeWeak(const Context &cx, const clang::Expr *expr);

/// Makes the initialiser of an `auto` variable give a strong slot if it is managed.
void lowerGenericCopy(Context &cx, const clang::Expr *init, const std::string &name);

} // namespace arc::rewriter
