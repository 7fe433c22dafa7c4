// The table by which the checked runtime names the members of a cycle.
#pragma once

#include "semantics/unit.h"

namespace arc::rewriter {

/// The lines to end the main file with. Empty unless it is a source that is rewritten for the checked runtime.
std::string memberNamesOf(const Unit &unit);

} // namespace arc::rewriter
