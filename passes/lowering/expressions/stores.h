// Assignments to managed pointers.
#pragma once

#include "lowering/expressions/storage.h"

namespace arc::rewriter {

/// The assignment still gives the variable.
Place lowerStore(Context &cx, const clang::BinaryOperator *assignment, bool asSlot);

/// The assignment gives the stored pointer.
void lowerWeakStore(Context &cx, const clang::BinaryOperator *assignment);

/// Lowers a value as the second argument of `objc_storeStrong`.
void lowerStoredValue(Context &cx, const clang::Expr *value, const std::string &target);
/// The same for a store to a weak variable.
void lowerWatchedValue(Context &cx, const clang::Expr *value);

void refuseArithmetic(const Context &cx, const clang::Expr *expr);

} // namespace arc::rewriter
