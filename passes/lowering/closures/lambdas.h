// Lambdas, whose copies of managed variables must own them.
#pragma once

#include "lowering/context.h"

namespace arc::rewriter {

void lowerLambda(Context &cx, const clang::LambdaExpr *lambda);

} // namespace arc::rewriter
