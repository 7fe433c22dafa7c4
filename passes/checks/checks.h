// The warnings, and the errors that need no rewriting to be found.
#pragma once

#include "model/result.h"
#include "semantics/unit.h"

namespace arc::rewriter {

/// Reports to the unit, and notes what it knows about classes for comparison with other units.
void runChecks(Unit &unit, std::vector<ClassSighting> &classes);

} // namespace arc::rewriter
