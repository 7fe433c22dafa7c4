// Keeps each object's list of weak variables, and sets them to null.
//
// A store locks its variable and then the record. Clearing needs the opposite order, so it only tries the variables'
// locks, and lets go of the record when one is taken. An only variable has no record: whoever holds its lock changes
// the header, and anyone else first moves it to a record. A record stays until its object dies.
#include "watchers.h"
#include <chrono>
#include <mutex>
#include <thread>

namespace arc::detail {
namespace {

/// Returns the object's record. If it has none, it gets one that lists its only variable.
std::uint32_t ensureRecord(const Object *object) noexcept {
  while (true) {
    const Watchers watchers = Watchers::of(object);
    if (watchers.hasRecord()) return watchers.index();
    const std::uint32_t index = allocateWeakRecord();
    // Nobody else knows the record yet, so it needs no lock.
    if (WeakCell *cell = watchers.onlyCell(object)) weakRecord(index).insert(cell);
    if (watchers.changeTo(Watchers::inRecord(index), object)) return index;
    freeWeakRecord(index);
  }
}

bool tryClear(WeakCell *cell) noexcept {
  if (!cell->tryLock(cell->peek())) return false;
  announceAcquire(cell);
  announceRelease(cell);
  cell->unlock(nullptr);
  return true;
}

void clearAmongThreads(WeakRecord &record) noexcept {
  for (unsigned attempt = 0;; backOff(attempt++)) {
    const std::lock_guard guard(record.lock);
    CellSet busy;
    record.forEach([&](WeakCell *cell) {
      if (ARC_UNLIKELY(!tryClear(cell))) busy.insert(cell);
    });
    record.clear();
    if (busy.empty()) return;
    busy.forEach([&](WeakCell *cell) { record.insert(cell); });
    busy.clear();
  }
}

} // namespace

void backOff(unsigned attempt) noexcept {
  // Sleeping lets a holder of lower priority run, which yielding does not.
  if (attempt > 200)
    std::this_thread::sleep_for(std::chrono::microseconds(50));
  else if (attempt > 20)
    std::this_thread::yield();
}

bool addWeakCell(const Object *object, WeakCell *cell) noexcept {
  if (loadWord(object) & dyingBit) return false;
  if (const Watchers none = Watchers::of(object); none.isEmpty())
    if (const Watchers only = Watchers::only(object, cell); !only.isEmpty() && none.changeTo(only, object)) return true;
  WeakRecord &record = weakRecord(ensureRecord(object));
  const std::lock_guard guard(record.lock);
  record.insert(cell);
  return true;
}

void removeWeakCell(const Object *object, WeakCell *cell) noexcept {
  const Watchers watchers = Watchers::of(object);
  if (watchers.onlyCell(object) == cell && watchers.changeTo({}, object)) return;
  WeakRecord &record = weakRecord(ensureRecord(object));
  const std::lock_guard guard(record.lock);
  record.erase(cell);
}

void replaceWeakCell(const Object *object, WeakCell *from, WeakCell *to) noexcept {
  if (const Watchers watchers = Watchers::of(object); watchers.onlyCell(object) == from)
    if (const Watchers only = Watchers::only(object, to); !only.isEmpty() && watchers.changeTo(only, object)) return;
  WeakRecord &record = weakRecord(ensureRecord(object));
  const std::lock_guard guard(record.lock);
  record.erase(from);
  record.insert(to);
}

void clearWeakReferences(const Object *object) noexcept {
  const ForkDelay delay;
  Watchers watchers = Watchers::of(object);
  if (singleThreaded()) {
    watchers.forEach(object, [](WeakCell *cell) { cell->unlock(nullptr); });
  } else {
    if (!watchers.isEmpty()) {
      watchers = Watchers::inRecord(ensureRecord(object));
      clearAmongThreads(weakRecord(watchers.index()));
    }
    announceAcquire(&Access::word(object));
  }
  // Another thread's pool may still release an object that lives by value.
  if (const Word word = loadWord(object); word & countBias)
    __atomic_store_n(&Access::word(object), word & ~weakMask, __ATOMIC_RELAXED);
  else
    __atomic_fetch_and(&Access::word(object), ~weakMask, __ATOMIC_RELAXED);
  if (!watchers.hasRecord()) return;
  weakRecord(watchers.index()).clear();
  freeWeakRecord(watchers.index());
}

} // namespace arc::detail
