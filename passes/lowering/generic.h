// Expressions whose type only an instantiation knows. They get forms that do nothing unless it is managed.
#pragma once

#include "lowering/expressions.h"

namespace arc::rewriter {

Value lowerGeneric(Context &cx, const clang::Expr *expr, Demand demand);

/// Makes the initialiser of an `auto` variable give a strong slot if it is managed.
void lowerGenericCopy(Context &cx, const clang::Expr *init, const std::string &name);

} // namespace arc::rewriter
