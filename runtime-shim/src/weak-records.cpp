#include "weak-records.h"
#include "internal.h"
#include <mutex>
#include <new>

namespace arc::detail {

WeakRecord *recordChunks[maxRecords / recordsPerChunk];

namespace {

struct FreeList {
  std::uint32_t first, size;

  void push(std::uint32_t index) noexcept {
    weakRecord(index).nextFree = first;
    first = index;
    ++size;
  }

  std::uint32_t pop() noexcept {
    const std::uint32_t index = first;
    first = weakRecord(index).nextFree;
    --size;
    return index;
  }
};

/// Records move between the shared list and a thread's own in batches, so that few operations take the lock.
constexpr std::uint32_t batchSize = 64;

SpinLock sharedLock;
FreeList shared;
std::uint32_t firstUnused = 1;

__thread FreeList own;

[[gnu::noinline]] void giveBack(std::uint32_t count) noexcept {
  const std::lock_guard guard(sharedLock);
  while (count--) shared.push(own.pop());
}

__thread ThreadEndHook recordsHook{[] {
  const ForkDelay delay;
  giveBack(own.size);
}};

std::uint32_t takeUnused() noexcept {
  if (firstUnused == maxRecords) fatal("too many objects have weak references");
  WeakRecord *&chunk = recordChunks[firstUnused / recordsPerChunk];
  if (!chunk) chunk = static_cast<WeakRecord *>(std::aligned_alloc(64, recordsPerChunk * sizeof(WeakRecord)));
  if (!chunk) fatal("out of memory for weak references");
  new (&weakRecord(firstUnused)) WeakRecord;
  return firstUnused++;
}

[[gnu::noinline]] void refill() noexcept {
  recordsHook.arm();
  const std::lock_guard guard(sharedLock);
  while (own.size < batchSize) own.push(shared.size ? shared.pop() : takeUnused());
}

} // namespace

std::uint32_t allocateWeakRecord() noexcept {
  if (!own.size) refill();
  return own.pop();
}

void freeWeakRecord(std::uint32_t index) noexcept {
  recordsHook.arm();
  own.push(index);
  if (own.size >= 4 * batchSize) giveBack(batchSize);
}

} // namespace arc::detail
