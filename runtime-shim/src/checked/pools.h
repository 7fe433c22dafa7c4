#pragma once

#include <arc/runtime.h>

namespace arc::checked {

/// Warns once for each class and source line.
void warnIfNoPool(const Object *object);

/// At the end of a thread: results that no caller took over have waited without a pool.
void warnOfUnclaimedResults();

} // namespace arc::checked
