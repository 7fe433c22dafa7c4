// What the runtime keeps for each thread, and the fast paths of its autorelease pools.
#pragma once

#include <arc/detail/object.h>

namespace arc::detail {

/// An object's address, with offerBit if a caller may take it over; or the start of a pool.
enum PoolEntry : std::uintptr_t {
  poolStart = 0,
  offerBit = 1,
  cancelledEntry = offerBit, ///< Its object lived by value, and has died. It reads as an offer of null.
  abandonedPoolStart = 2,    ///< An exception left this pool, so the next enclosing pop drains it.
  boxBit = 4,                ///< The object is a box for one that a library counts.
};

struct Cleanup;

struct ThreadState {
  PoolEntry *entries; ///< All of the thread's pools, oldest first.
  std::size_t size, capacity;
  Cleanup *cleanups; ///< The newest link of the chain that a longjmp runs.
  bool isBorrowing;  ///< Inside ARC_BORROW.
};

// __thread, unlike thread_local, promises that there is no initialiser to call.
extern ARC_EXPORT __thread ThreadState thisThread ARC_TLS_MODEL;

ARC_EXPORT void growPool() noexcept;

/// Releases the entries from `index` up, newest first.
ARC_EXPORT void drainPool(std::size_t index) noexcept;

/// Marks the pools from `index` up as left by an exception.
ARC_EXPORT void abandonPools(std::size_t index) noexcept;

/// Set for good once a thread has had to cancel an entry of another.
extern ARC_EXPORT bool arePoolsShared;

/// Reads an entry at or above `size`, so that either this thread gets it or another cancels it, and never both.
inline PoolEntry takeEntry(std::size_t index) noexcept {
  __atomic_signal_fence(__ATOMIC_SEQ_CST); // The thread that sets the flag pays for the barrier.
  if (ARC_LIKELY(!__atomic_load_n(&arePoolsShared, __ATOMIC_RELAXED))) return thisThread.entries[index];
  PoolEntry taken, cancelled = cancelledEntry;
  __atomic_exchange(&thisThread.entries[index], &cancelled, &taken, __ATOMIC_RELAXED);
  return taken;
}

inline void addToPool(std::uintptr_t entry) noexcept {
  if (ARC_UNLIKELY(thisThread.size == thisThread.capacity)) growPool();
  thisThread.entries[thisThread.size++] = PoolEntry(entry);
}

inline void autorelease(const Object *object) noexcept {
  if (!object) return;
  ARC_CHECK(before(checked::Operation::autorelease, object));
  addToPool(reinterpret_cast<std::uintptr_t>(object));
}

inline void offer(const Object *object) noexcept {
  if (!object) return;
  ARC_CHECK(before(checked::Operation::offer, object));
  addToPool(reinterpret_cast<std::uintptr_t>(object) | offerBit);
}

/// Takes over the newest entry if it is an offer of `object`, made since the pool had `mark` entries.
inline bool claim(const Object *object, std::size_t mark) noexcept {
  const std::size_t size = thisThread.size;
  if (size <= mark || thisThread.entries[size - 1] != (reinterpret_cast<std::uintptr_t>(object) | offerBit))
    return false;
  ARC_CHECK(before(checked::Operation::claim, object));
  thisThread.size = size - 1;
  return true;
}

/// Takes the newest entry of the innermost pool that is wanted, however later ones have buried it. Else `poolStart`.
template <class IsWanted> PoolEntry takeBuried(IsWanted isWanted) noexcept {
  PoolEntry *const entries = thisThread.entries;
  std::size_t after = thisThread.size;
  while (after > 0 && !isWanted(entries[after - 1]) && entries[after - 1] != poolStart) --after;
  const PoolEntry found = after ? entries[after - 1] : poolStart;
  if (found == poolStart) return found;
  const std::size_t size = thisThread.size;
  thisThread.size = after - 1;
  for (; after < size; ++after) entries[after - 1] = takeEntry(after);
  __atomic_store_n(&thisThread.size, size - 1, __ATOMIC_RELEASE);
  return found;
}

/// Like `claim`, for an offer that may be buried.
inline bool claimBuried(const Object *object) noexcept {
  const std::uintptr_t wanted = reinterpret_cast<std::uintptr_t>(object) | offerBit;
  if (detail::takeBuried([&](PoolEntry entry) { return entry == wanted; }) == poolStart) return false;
  ARC_CHECK(before(checked::Operation::claim, object));
  return true;
}

#if defined(ARC_CHECKED) && !defined(ARC_SOURCE_VIEW)
using checked::poolIndex;
using checked::pushedPool;
#else
inline void *pushedPool(std::size_t index) noexcept { return reinterpret_cast<void *>(index + 1); }
inline std::size_t poolIndex(void *token) noexcept { return reinterpret_cast<std::size_t>(token) - 1; }
#endif

inline void *pushPool() noexcept {
  addToPool(poolStart);
  return pushedPool(thisThread.size - 1);
}

inline void popPool(void *token) noexcept {
  if (!token) return;
  const std::size_t index = poolIndex(token);
  if (index + 1 == thisThread.size && thisThread.entries[index] == poolStart)
    thisThread.size = index;
  else
    drainPool(index);
}

} // namespace arc::detail
