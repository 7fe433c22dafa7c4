// Values that a counting library gives in ways of its own: floating, untyped, or with a count of zero.
#pragma once

#include "lowering/expressions/expressions.h"
#include "semantics/library-conventions.h"

namespace arc::rewriter {

/// The same as `yieldOf`, but for dependent code from its instances.
Yield yieldAt(Context &cx, const clang::Expr *expr);

/// Makes the value at `span` +1. `yield` is not `Borrowed`.
Value takeYield(Context &cx, Span span, Yield yield, OriginKind kind);

/// For a cast of a +1 `void *`, perhaps in parentheses. Gives nothing for any other expression.
std::optional<Value> lowerUntypedResult(Context &cx, const clang::Expr *expr, Demand demand);

} // namespace arc::rewriter
