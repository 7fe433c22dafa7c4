#include "weak-records.h"
#include "internal.h"
#include <mutex>
#include <new>
#include <sys/mman.h>
#include <unistd.h>
#include <utility>

namespace arc::detail {

RecordSlot *recordChunks[maxRecords / recordsPerChunk];

namespace {

struct FreeList {
  std::uint32_t first, size;

  void push(std::uint32_t index) noexcept {
    recordSlot(index).nextFree = first;
    first = index;
    ++size;
  }

  std::uint32_t pop() noexcept {
    const std::uint32_t index = first;
    first = recordSlot(index).nextFree;
    --size;
    return index;
  }
};

/// The records that no thread has. A chunk whose records have all come back gives its pages to the system.
class SharedRecords {
public:
  std::uint32_t take() noexcept {
    if (!withRoom_) addChunk();
    Chunk &chunk = *withRoom_;
    const auto start = static_cast<std::uint32_t>(&chunk - chunks_) * recordsPerChunk;
    const std::uint32_t index = chunk.returned.size ? chunk.returned.pop() : start + chunk.touched++;
    if (chunk.isFull()) withRoom_ = chunk.nextWithRoom;
    return index;
  }

  void put(std::uint32_t index) noexcept {
    const std::uint32_t number = index / recordsPerChunk;
    Chunk &chunk = chunks_[number];
    if (chunk.isFull()) chunk.nextWithRoom = std::exchange(withRoom_, &chunk);
    chunk.returned.push(index);
    if (chunk.returned.size < chunk.touched || number < keptChunks) return;
    madvise(recordChunks[number], chunkBytes, MADV_DONTNEED);
    chunk.returned = {};
    chunk.touched = 0;
  }

private:
  struct Chunk {
    FreeList returned;
    std::uint32_t touched; ///< The records after these have not been handed out.
    Chunk *nextWithRoom;

    bool isFull() const noexcept { return touched == recordsPerChunk && !returned.size; }
  };

  static constexpr std::size_t chunkBytes = recordsPerChunk * sizeof(RecordSlot);
  /// These keep their pages, so that a small program makes no system calls.
  static constexpr std::uint32_t keptChunks = 16;

  void addChunk() noexcept {
    if (chunkCount_ == std::size(chunks_)) fatal("too many objects have weak references");
    // Not mmap: a leak checker must see the tables that records point to.
    recordChunks[chunkCount_] = static_cast<RecordSlot *>(std::aligned_alloc(sysconf(_SC_PAGESIZE), chunkBytes));
    if (!recordChunks[chunkCount_]) fatal("out of memory for weak references");
    withRoom_ = &chunks_[chunkCount_];
    if (chunkCount_++ == 0) withRoom_->touched = 1;
  }

  Chunk chunks_[maxRecords / recordsPerChunk];
  Chunk *withRoom_;
  std::uint32_t chunkCount_;
};

/// Records move between the shared ones and a thread's own in batches, so that few operations take the lock.
constexpr std::uint32_t batchSize = 64;

SpinLock sharedLock;
SharedRecords shared;

__thread FreeList own;

[[gnu::noinline]] void giveBack(std::uint32_t count) noexcept {
  const std::lock_guard guard(sharedLock);
  while (count--) shared.put(own.pop());
}

__thread ThreadEndHook recordsHook{[] {
  const ForkDelay delay;
  giveBack(own.size);
}};

[[gnu::noinline]] void refill() noexcept {
  recordsHook.arm();
  const std::lock_guard guard(sharedLock);
  while (own.size < batchSize) own.push(shared.take());
}

} // namespace

std::uint32_t allocateWeakRecord() noexcept {
  if (!own.size) refill();
  const std::uint32_t index = own.pop();
  new (&weakRecord(index)) WeakRecord;
  return index;
}

void freeWeakRecord(std::uint32_t index) noexcept {
  recordsHook.arm();
  own.push(index);
  if (own.size >= 4 * batchSize) giveBack(batchSize);
}

} // namespace arc::detail
