#pragma once

#include <arc/runtime.h>

namespace arc::checked {

/// Warns once for each class and source line.
void warnIfNoPool(const Object *object);

} // namespace arc::checked
