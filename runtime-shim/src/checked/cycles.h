#pragma once

#include "checked/heap-graph.h"

namespace arc::checked {

/// Reports the cycles among the objects that were not reached, each as a path through members and captures.
void reportCycles(const HeapGraph &graph);

} // namespace arc::checked
