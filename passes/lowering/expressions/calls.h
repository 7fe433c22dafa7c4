// Calls, constructions and `new`, and what their results are owed.
#pragma once

#include "lowering/expressions/expressions.h"

namespace arc::rewriter {

Value lowerCall(Context &cx, const clang::CallExpr *call, Demand demand);
/// In `slot->~T()`, the object is a slot class, and no longer a `T`. Returns false for any other call.
bool lowerDestructorCall(Context &cx, const clang::CallExpr *call);
void lowerConstruction(Context &cx, const clang::CXXConstructExpr *construction);
void lowerNew(Context &cx, const clang::CXXNewExpr *allocation);

} // namespace arc::rewriter
