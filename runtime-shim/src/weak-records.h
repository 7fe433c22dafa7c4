// The table of weak records, which an object's header refers to by index.
#pragma once

#include "cell-set.h"
#include "spin-lock.h"

namespace arc::detail {

/// The lock fits in the padding of its base.
struct WeakRecord : CellSet {
  SpinLock lock;
};
static_assert(sizeof(WeakRecord) <= 32);

union RecordSlot {
  WeakRecord record;
  std::uint32_t nextFree;
};

inline constexpr std::uint32_t recordsPerChunk = 1 << 12;
inline constexpr std::uint32_t maxRecords = 1 << 26;

extern RecordSlot *recordChunks[maxRecords / recordsPerChunk];

inline RecordSlot &recordSlot(std::uint32_t index) noexcept {
  return recordChunks[index / recordsPerChunk][index % recordsPerChunk];
}

inline WeakRecord &weakRecord(std::uint32_t index) noexcept { return recordSlot(index).record; }

/// An empty record. Its index is never 0.
std::uint32_t allocateWeakRecord() noexcept;
void freeWeakRecord(std::uint32_t index) noexcept;

} // namespace arc::detail
