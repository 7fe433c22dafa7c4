// Block literals, which become lambdas behind an object header.
#pragma once

#include "lowering/expressions/expressions.h"

namespace arc::rewriter {

/// The block's record is the plan's last closure afterwards.
Value lowerBlock(Context &cx, const clang::BlockExpr *block, Demand demand);

} // namespace arc::rewriter
