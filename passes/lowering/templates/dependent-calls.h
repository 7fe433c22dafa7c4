// Calls that only an instantiation resolves. Each is given the forms that its instances need.
#pragma once

#include "lowering/expressions/arguments.h"

namespace arc::rewriter {

void lowerGenericCall(Context &cx, const clang::CallExpr *call);

/// Lowers the operand of something that only an instantiation resolves. If that turns out to be a call or a
/// construction, it is passed as that wants; otherwise it meets `demand`.
void lowerOperand(Context &cx, const clang::Expr *operand, Demand demand);

/// Takes over the object that a call, an operator or `new` gives.
void ownResult(Context &cx, const clang::Expr *expr);

/// Lowers an argument that is +1 in every instance, so that a consumed parameter gets its only reference. Returns
/// false, having done nothing, for any other.
bool lowerConsumedResult(Context &cx, const clang::Expr *argument);

} // namespace arc::rewriter
