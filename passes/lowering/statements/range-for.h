// Range-based `for`, whose variable is initialised out of sight.
#pragma once

#include "lowering/context.h"

namespace arc::rewriter {

/// Everything after the init-statement.
void lowerRangeFor(Context &cx, const clang::CXXForRangeStmt *loop, TokenIndex owner);

} // namespace arc::rewriter
