// Whether `arc::Object` may bring its own `operator new` and `operator delete`.
#pragma once

#include "semantics/unit.h"

namespace arc::rewriter {

/// False if they would be ambiguous or out of reach in some class of the unit.
bool objectMayAllocate(const Unit &unit);

} // namespace arc::rewriter
