// `throw`, whose exception owns a thrown object.
#pragma once

#include "lowering/expressions/expressions.h"

namespace arc::rewriter {

void lowerThrow(Context &cx, const clang::CXXThrowExpr *thrown);

/// The sjlj model runs a try's body in a lambda, which has a name of its own.
void keepFunctionName(Context &cx, const clang::PredefinedExpr *name);

} // namespace arc::rewriter
