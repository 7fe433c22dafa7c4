// Turns borrowed values into owned ones, and owned ones into temporaries.
#pragma once

#include "lowering/expressions/expressions.h"

namespace arc::rewriter {

/// A null literal, however it is spelled.
bool isNull(const Context &cx, const clang::Expr *expr);
/// `nullptr` or `{}`, of which no slot can be deduced. `value` is what lowering it gave.
bool isUntypedNull(const clang::Expr *expr, Value value);

/// Gives a +1 value to a consumer. One that does not adopt it gets a temporary, which may be named
/// unless `value` is null.
Value settle(Context &cx, const clang::Expr *value, Span span, Value owned, Demand demand);
/// Makes a +1 value an expiring slot. A `longjmp` would not know of a bare `arc::Strong`.
void keepAsLinkedSlot(Context &cx, const clang::Expr *value, Value owned);
/// A +1 value that `arc::adopt` is about to be put around.
Nameable adoptedValue(Context &cx, const clang::Expr *value, const Value &owned);

/// Lowers a value that `retain` is about to be given.
Value lowerToKeep(Context &cx, const clang::Expr *expr, Demand demand = Demand::Owned);
/// Makes a value that was lowered with `Demand::Owned` +1. A block moves to the heap.
Value retain(Context &cx, const clang::Expr *expr, Value value, const std::string &reason);
Value lowerRetained(Context &cx, const clang::Expr *expr, const std::string &reason);

/// Makes an expression an `arc::Strong` prvalue. An untyped null stays as it is.
Value lowerToSlot(Context &cx, const clang::Expr *expr, const std::string &reason);

/// Leaves an expression to the current pool.
void lowerAutoreleased(Context &cx, const clang::Expr *expr);

/// Lowers the arms of `?:`, which must come out with one type.
void lowerChoice(Context &cx, const clang::AbstractConditionalOperator *choice, Demand demand);

} // namespace arc::rewriter
