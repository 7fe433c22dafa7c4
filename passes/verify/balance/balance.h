// Checks that whatever a function owns is given up exactly once on every way out.
#pragma once

#include "semantics/unit.h"

namespace arc::rewriter {

/// Reports the first fault of each function, lambda and block, in a template and in each of its instances.
void verifyBalance(const Unit &unit, const Plan &plan);

} // namespace arc::rewriter
