// How an object's header says which weak variables point to it.
#pragma once

#include "weak-records.h"

namespace arc::detail {

/// Nothing, a record's index, or the distance from the object to its only weak variable, which then needs no record.
class Watchers {
public:
  Watchers() = default;

  static Watchers of(const Object *object) noexcept {
    return Watchers((__atomic_load_n(&Access::word(object), __ATOMIC_ACQUIRE) & weakMask) >> weakShift);
  }

  static Watchers inRecord(std::uint32_t index) noexcept { return Watchers(index); }

  /// Nothing if the variable is too far away.
  static Watchers only(const Object *object, const WeakCell *cell) noexcept {
    const std::uintptr_t distance = reinterpret_cast<std::uintptr_t>(cell) - originFor(object);
    const bool fits = distance % step == 0 && distance / step < nearBit;
    return Watchers(fits ? nearBit | distance / step : 0);
  }

  bool isEmpty() const noexcept { return bits_ == 0; }
  bool hasRecord() const noexcept { return bits_ && !(bits_ & nearBit); }
  std::uint32_t index() const noexcept { return bits_; }

  /// Null unless there is just one, without a record.
  WeakCell *onlyCell(const Object *object) const noexcept {
    return bits_ & nearBit ? reinterpret_cast<WeakCell *>(originFor(object) + (bits_ - nearBit) * step) : nullptr;
  }

  /// Fails if another thread has changed the header's watchers since these were read.
  bool changeTo(Watchers next, const Object *object) const noexcept {
    Word &word = Access::word(object);
    const Word difference = Word(bits_ ^ next.bits_) << weakShift;
    if (singleThreaded()) {
      word ^= difference;
      return true;
    }
    announceRelease(&word);
    for (Word seen = loadWord(object); (seen & weakMask) >> weakShift == bits_;)
      if (__atomic_compare_exchange_n(&word, &seen, seen ^ difference, true, __ATOMIC_ACQ_REL, __ATOMIC_RELAXED))
        return true;
    return false;
  }

  /// Takes no lock.
  template <class Visit> void forEach(const Object *object, Visit visit) const {
    if (hasRecord()) weakRecord(index()).forEach(visit);
    if (WeakCell *cell = onlyCell(object)) visit(cell);
  }

private:
  static constexpr std::uint32_t nearBit = maxRecords;
  static constexpr std::uintptr_t step = sizeof(WeakCell);
  static_assert(2 * nearBit - 1 == weakMask >> weakShift);

  explicit Watchers(std::uint32_t bits) noexcept : bits_(bits) {}

  /// The lowest address in reach.
  static std::uintptr_t originFor(const Object *object) noexcept {
    return reinterpret_cast<std::uintptr_t>(object) - nearBit / 2 * step;
  }

  std::uint32_t bits_ = 0;
};

} // namespace arc::detail
