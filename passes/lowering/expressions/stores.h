// Assignments to managed pointers.
#pragma once

#include "lowering/expressions/storage.h"

namespace arc::rewriter {

/// The assignment still gives the variable.
Place lowerStore(Context &cx, const clang::BinaryOperator *assignment, bool asSlot);

/// The assignment gives the stored pointer.
void lowerWeakStore(Context &cx, const clang::BinaryOperator *assignment);

/// Gives a variable its first value by a store, which stands in the place of `value`.
void lowerFirstStore(Context &cx, const clang::VarDecl *variable, const clang::Expr *value, const Text &address);

void refuseArithmetic(const Context &cx, const clang::Expr *expr);

} // namespace arc::rewriter
