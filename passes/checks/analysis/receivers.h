// How a closure or a function holds `this`.
#pragma once

#include "checks/program.h"

namespace arc::rewriter::checks {

/// The capture by which a closure uses `this`, or a part of its object, and does not own it. Else null.
const Captured *borrowedThisOf(const Program &program, Position closure);

/// True if the closure owns `this`, or has something weak by which to tell whether the object still lives.
bool guardsThis(const Program &program, const clang::Expr *closure);

/// True if a strong local of the same function holds `this` at that position.
bool holdsThisAt(const Program &program, Position position);

} // namespace arc::rewriter::checks
