// The memory from which the search for leaks starts.
#pragma once

#include "checked/heap.h"

namespace arc::checked {

/// Static and thread-local variables; and the stack, if the program called exit() while its locals were alive.
std::vector<Range> findRoots(const void *newestFrame);

/// Their stacks and registers cannot be searched, and they may free memory during the search.
bool otherThreadsAreRunning();

} // namespace arc::checked
