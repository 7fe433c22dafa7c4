#include "pending-releases.h"
#include "internal.h"
#include "spin-lock.h"
#include <algorithm>
#include <cstdlib>
#include <mutex>
#include <new>
#include <pthread.h>
#include <utility>

namespace arc::detail {

bool arePoolsShared;

namespace {

/// Searches one thread's pools, newest first. Once that has cost as much as sorting them, it keeps a sorted list, so
/// that the death of a whole container is not quadratic. The list is only a hint, and may be stale.
class PoolSearch {
public:
  std::size_t cancel(ThreadState &thread, const Object *object, std::size_t limit) noexcept {
    const std::size_t size = __atomic_load_n(&thread.size, __ATOMIC_ACQUIRE);
    std::size_t cancelled = 0, position = size;
    const Hint first{keyOf(object), 0};
    for (const Hint *hint = std::lower_bound(hints_, hints_ + hintCount_, first);
         cancelled < limit && hint != hints_ + hintCount_ && hint->first == first.first; ++hint)
      cancelled += hint->second < size && tryCancel(thread.entries[hint->second], object);
    while (cancelled < limit && position > 0) cancelled += tryCancel(thread.entries[--position], object);
    steps_ += size - position;
    if (steps_ > stepsPerSortedEntry * size && size > stepsPerSortedEntry) sort(thread.entries, size);
    return cancelled;
  }

  void forget() noexcept {
    std::free(std::exchange(hints_, nullptr));
    hintCount_ = steps_ = 0;
  }

private:
  using Hint = std::pair<std::uintptr_t, std::size_t>; ///< An object's key, and a position.
  static constexpr std::size_t stepsPerSortedEntry = 64;

  /// Not the address, which a search for leaks would take for a reference.
  static std::uintptr_t keyOf(const Object *object) noexcept { return ~reinterpret_cast<std::uintptr_t>(object); }

  static PoolEntry peek(const PoolEntry &entry) noexcept {
    PoolEntry seen;
    __atomic_load(&entry, &seen, __ATOMIC_RELAXED);
    return seen;
  }

  static bool tryCancel(PoolEntry &entry, const Object *object) noexcept {
    PoolEntry seen = peek(entry), cancelled = cancelledEntry;
    return objectIn(seen) == object &&
           __atomic_compare_exchange(&entry, &seen, &cancelled, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
  }

  void sort(const PoolEntry *entries, std::size_t size) noexcept {
    forget();
    hints_ = static_cast<Hint *>(std::malloc(size * sizeof(Hint)));
    if (!hints_) return;
    for (; hintCount_ < size; ++hintCount_)
      new (hints_ + hintCount_) Hint(keyOf(objectIn(peek(entries[hintCount_]))), hintCount_);
    std::sort(hints_, hints_ + hintCount_);
  }

  Hint *hints_ = nullptr;
  std::size_t hintCount_ = 0, steps_ = 0;
};

/// One thread's pools. It is reused and never freed, so the list needs no lock.
struct ListedPools {
  SpinLock lock;
  std::atomic<ThreadState *> thread{&thisThread}; ///< Null while it is free.
  PoolSearch search;
  ListedPools *next = nullptr;

  std::size_t cancel(const Object *object, std::size_t limit) noexcept {
    const ForkDelay delay;
    const std::lock_guard guard(lock);
    ThreadState *const owner = thread;
    return owner ? search.cancel(*owner, object, limit) : 0;
  }
};

std::atomic<ListedPools *> allPools;
__thread ListedPools *ownPools;

ListedPools *listOwnPools() noexcept {
  for (ListedPools *each = allPools; each; each = each->next)
    if (ThreadState *none = nullptr; !each->thread && each->thread.compare_exchange_strong(none, &thisThread))
      return each;
  void *memory = std::malloc(sizeof(ListedPools));
  if (!memory) fatal("out of memory for a thread");
  auto *added = new (memory) ListedPools;
  added->next = allPools;
  while (!allPools.compare_exchange_weak(added->next, added)) {
  }
  return added;
}

/// From now on, `takeEntry` is atomic in every thread.
void sharePools() noexcept {
  static std::atomic<bool> isKnownToAll;
  if (isKnownToAll) return;
  __atomic_store_n(&arePoolsShared, true, __ATOMIC_SEQ_CST);
  fenceAllThreads();
  isKnownToAll = true;
}

[[gnu::constructor(forkDelayPriority)]] void forgetOtherPoolsInChild() {
  pthread_atfork(nullptr, nullptr, [] {
    for (ListedPools *each = allPools; each; each = each->next)
      if (each != ownPools) each->thread = nullptr;
  });
}

} // namespace

std::size_t cancelOwnReleases(const Object *object, std::size_t limit) noexcept {
  return ownPools ? ownPools->cancel(object, limit) : 0;
}

std::size_t cancelOtherThreadsReleases(const Object *object, std::size_t limit) noexcept {
  sharePools();
  std::size_t cancelled = 0;
  for (ListedPools *each = allPools; each && cancelled < limit; each = each->next)
    if (each != ownPools) cancelled += each->cancel(object, limit - cancelled);
  return cancelled;
}

PoolMove::PoolMove() noexcept {
  if (!ownPools) ownPools = listOwnPools();
  ownPools->lock.lock();
}

PoolMove::~PoolMove() { ownPools->lock.unlock(); }

void withdrawPools() noexcept {
  ListedPools *const pools = std::exchange(ownPools, nullptr);
  const ForkDelay delay;
  const std::lock_guard guard(pools->lock);
  pools->search.forget();
  pools->thread = nullptr;
}

} // namespace arc::detail
