// Keeps each object's list of weak variables, and sets them to null.
//
// A store locks its variable and then the record. Clearing needs the opposite order, so it only tries the variables'
// locks, and lets go of the record when one is taken.
#include "weak-records.h"
#include <chrono>
#include <mutex>
#include <thread>

namespace arc::detail {
namespace {

[[gnu::noinline]] std::uint32_t attachRecord(const Object *object) noexcept {
  const std::uint32_t index = allocateWeakRecord();
  Word &word = Access::word(object);
  if (singleThreaded()) {
    word |= Word(index) << weakShift;
    return index;
  }
  Word seen = loadWord(object);
  while (!(seen & weakMask))
    if (__atomic_compare_exchange_n(&word, &seen, seen | Word(index) << weakShift, true, __ATOMIC_ACQ_REL,
                                    __ATOMIC_RELAXED))
      return index;
  freeWeakRecord(index);
  return weakIndex(object);
}

bool tryClear(WeakCell *cell) noexcept {
  if (!singleThreaded()) {
    if (!cell->tryLock(cell->peek())) return false;
    announceAcquire(cell);
    announceRelease(cell);
  }
  cell->unlock(nullptr);
  return true;
}

/// On failure the set is left with just the variables that are still to be cleared.
bool tryClearAll(CellSet &cells) noexcept {
  CellSet busy;
  if (!cells.empty())
    for (std::uint32_t place = 0; place < cells.capacity(); ++place)
      if (WeakCell *cell = cells.at(place); cell && !tryClear(cell)) busy.insert(cell);
  cells.clear();
  if (busy.empty()) return true;
  cells = busy;
  return false;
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
  std::uint32_t index = weakIndex(object);
  if (!index) index = attachRecord(object);
  WeakRecord &record = weakRecord(index);
  const std::lock_guard guard(record.lock);
  record.cells.insert(cell);
  return true;
}

void removeWeakCell(const Object *object, WeakCell *cell) noexcept {
  WeakRecord &record = weakRecord(weakIndex(object));
  const std::lock_guard guard(record.lock);
  record.cells.erase(cell);
}

void replaceWeakCell(const Object *object, WeakCell *from, WeakCell *to) noexcept {
  WeakRecord &record = weakRecord(weakIndex(object));
  const std::lock_guard guard(record.lock);
  record.cells.erase(from);
  record.cells.insert(to);
}

void clearWeakReferences(const Object *object) noexcept {
  const std::uint32_t index = weakIndex(object);
  WeakRecord &record = weakRecord(index);
  for (unsigned attempt = 0;; backOff(attempt++)) {
    const std::lock_guard guard(record.lock);
    if (tryClearAll(record.cells)) break;
  }
  __atomic_store_n(&Access::word(object), loadWord(object) & ~weakMask, __ATOMIC_RELAXED);
  freeWeakRecord(index);
}

} // namespace arc::detail
