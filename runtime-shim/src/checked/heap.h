// Watches malloc, to keep dead objects as zombies and to know the extent of every allocation.
#pragma once

#include "checked/address-map.h"
#include <vector>

namespace arc::checked {

struct Range {
  Address begin, end;

  bool contains(Address address) const noexcept { return begin <= address && address < end; }
};

/// While set, freeing the allocation around this address keeps its memory from being reused for a long time.
extern __thread const void *zombieToBe;

/// Stops watching, and gives the live allocations in order of address.
std::vector<Range> finalAllocations();

} // namespace arc::checked
