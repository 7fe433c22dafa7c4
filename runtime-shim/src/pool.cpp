// The slow paths of autorelease pools.
#include "internal.h"
#include "pending-releases.h"
#include <algorithm>
#include <cstdlib>
#ifdef ARC_CHECKED
#include "checked/pools.h"
#endif

namespace arc::detail {

__thread ThreadState thisThread;

namespace {

constexpr std::size_t firstCapacity = 256;

/// A pool that grew beyond this gives its memory back when it shrinks.
constexpr std::size_t keptCapacity = 1 << 16;

void resizePool(std::size_t capacity) noexcept {
  const PoolMove move;
  void *resized = std::realloc(thisThread.entries, capacity * sizeof(PoolEntry));
  if (!resized) fatal("out of memory for an autorelease pool");
  thisThread.entries = static_cast<PoolEntry *>(resized);
  thisThread.capacity = capacity;
}

void drainAtThreadEnd() {
  // exit() inside a pool leaves that pool, like the locals around it, as it is.
  PoolEntry *end = thisThread.entries + thisThread.size;
  if (onMainThread() && std::find(thisThread.entries, end, poolStart) != end) return;

  ARC_CHECK(warnOfUnclaimedResults());
  drainPool(0);
  withdrawPools();
  std::free(thisThread.entries);
  thisThread.entries = nullptr;
  thisThread.capacity = 0; // A later thread_local destructor that autoreleases starts afresh.
}

__thread ThreadEndHook poolHook{drainAtThreadEnd};

} // namespace

void growPool() noexcept {
  if (!thisThread.capacity) poolHook.arm();
  resizePool(std::max(firstCapacity, 2 * thisThread.capacity));
}

void drainPool(std::size_t index) noexcept {
  // A destructor may add entries and move the array, so nothing is kept across a release.
  while (thisThread.size > index) {
    const PoolEntry entry = takeEntry(--thisThread.size);
    if (!isPoolStart(entry)) releaseVisibly(objectIn(entry));
  }
  if (thisThread.capacity > keptCapacity && thisThread.size < thisThread.capacity / 8)
    resizePool(std::max(keptCapacity, 2 * thisThread.size));
}

void abandonPools(std::size_t index) noexcept {
  for (; index < thisThread.size; ++index)
    if (thisThread.entries[index] == poolStart) thisThread.entries[index] = abandonedPoolStart;
}

} // namespace arc::detail
