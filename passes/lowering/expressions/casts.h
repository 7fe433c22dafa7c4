// Casts, which let a +1 value through, bridge to `void *`, and turn blocks into objects.
#pragma once

#include "lowering/expressions/expressions.h"

namespace arc::rewriter {

Value lowerCast(Context &cx, const clang::CastExpr *cast, Demand demand);

} // namespace arc::rewriter
