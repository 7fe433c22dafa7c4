// Calls, constructions and `new`, and what their results are owed.
#pragma once

#include "lowering/expressions/expressions.h"

namespace arc::rewriter {

Value lowerCall(Context &cx, const clang::CallExpr *call, Demand demand);
void lowerConstruction(Context &cx, const clang::CXXConstructExpr *construction);
void lowerNew(Context &cx, const clang::CXXNewExpr *allocation);

} // namespace arc::rewriter
