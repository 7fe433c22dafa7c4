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

/// Gives the object a record that lists `cell`, unless another thread gives it one first.
bool attachRecord(const Object *object, WeakCell *cell) noexcept {
  const std::uint32_t index = allocateWeakRecord();
  CellSet &cells = weakRecord(index).cells;
  cells.insert(cell); // Nobody else knows the record yet, so it needs no lock.
  Word &word = Access::word(object);
  if (singleThreaded()) {
    word |= Word(index) << weakShift;
    return true;
  }
  for (Word seen = loadWord(object); !(seen & weakMask);)
    if (__atomic_compare_exchange_n(&word, &seen, seen | Word(index) << weakShift, true, __ATOMIC_ACQ_REL,
                                    __ATOMIC_RELAXED))
      return true;
  cells.clear();
  freeWeakRecord(index);
  return false;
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
    record.cells.forEach([&](WeakCell *cell) {
      if (ARC_UNLIKELY(!tryClear(cell))) busy.insert(cell);
    });
    record.cells.clear();
    if (busy.empty()) return;
    record.cells = busy;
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
  if (!weakIndex(object) && attachRecord(object, cell)) return true;
  WeakRecord &record = weakRecord(weakIndex(object));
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
  const ForkDelay delay;
  const std::uint32_t index = weakIndex(object);
  WeakRecord &record = weakRecord(index);
  if (singleThreaded()) {
    record.cells.forEach([](WeakCell *cell) { cell->unlock(nullptr); });
    record.cells.clear();
  } else {
    clearAmongThreads(record);
  }
  // Another thread's pool may still release an object that lives by value.
  if (const Word word = loadWord(object); word & countBias)
    __atomic_store_n(&Access::word(object), word & ~weakMask, __ATOMIC_RELAXED);
  else
    __atomic_fetch_and(&Access::word(object), ~weakMask, __ATOMIC_RELAXED);
  freeWeakRecord(index);
}

} // namespace arc::detail
