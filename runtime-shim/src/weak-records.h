// The table of weak records, which an object's header refers to by index.
#pragma once

#include "cell-set.h"
#include "spin-lock.h"

namespace arc::detail {

/// A cache line of its own, so that threads that work on different objects share nothing.
struct alignas(64) WeakRecord {
  SpinLock lock;
  std::uint32_t nextFree = 0;
  CellSet cells;
};

inline constexpr std::uint32_t recordsPerChunk = 1 << 12;
inline constexpr std::uint32_t maxRecords = (weakMask >> weakShift) + 1;

extern WeakRecord *recordChunks[maxRecords / recordsPerChunk];

inline WeakRecord &weakRecord(std::uint32_t index) noexcept {
  return recordChunks[index / recordsPerChunk][index % recordsPerChunk];
}

/// 0 if the object has no record.
inline std::uint32_t weakIndex(const Object *object) noexcept {
  return (__atomic_load_n(&Access::word(object), __ATOMIC_ACQUIRE) & weakMask) >> weakShift;
}

std::uint32_t allocateWeakRecord() noexcept;
void freeWeakRecord(std::uint32_t index) noexcept;

} // namespace arc::detail
