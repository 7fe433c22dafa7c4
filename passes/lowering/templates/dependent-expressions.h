// Expressions whose type only an instantiation knows. They get forms that do nothing unless it is managed.
#pragma once

#include "lowering/expressions/expressions.h"

namespace arc::rewriter {

Value lowerGeneric(Context &cx, const clang::Expr *expr, Demand demand);

/// Gives a dependent argument as the plain pointer in its variable.
void lowerGenericView(Context &cx, const clang::Expr *argument);

/// Makes the initialiser of an `auto` variable give a strong slot if it is managed.
void lowerGenericCopy(Context &cx, const clang::Expr *init, const std::string &name);

/// Takes over the object that a class gives by a conversion or by `operator->`, if an instance calls one.
void ownImplicitResult(Context &cx, const clang::Expr *expr);

void lowerRequirements(Context &cx, const clang::RequiresExpr *requirements);

} // namespace arc::rewriter
