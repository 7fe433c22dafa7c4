// The dialect's functions that are handed to a counting library, which then calls them by its own conventions.
#pragma once

#include "semantics/unit.h"

namespace arc::rewriter {

/// Fills `types.callbacks`, with those for which a convention matters.
void findCallbacks(const Unit &unit, Types &types);

} // namespace arc::rewriter
