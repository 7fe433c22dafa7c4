// Fixes that change how a closure holds what it captures.
#pragma once

#include "checks/fixes.h"

namespace arc::rewriter::checks {

bool isCopyable(clang::QualType type);

/// For a variable that the lambda captures by reference.
void captureByCopy(FixBuilder &fix, const clang::LambdaExpr *lambda, const Captured &capture);

/// The closure captures a weak copy, and does nothing once the object has gone.
void offerWeakCopy(const Program &program, FreshNames &names, const clang::Expr *closure, const Captured &capture,
                   Diagnostic &diagnostic);

/// `[self = this]`.
void offerStrongThis(const Program &program, FreshNames &names, const clang::LambdaExpr *lambda,
                     const Captured &capture, Diagnostic &diagnostic);

} // namespace arc::rewriter::checks
