#pragma once

#include <arc/detail/weak.h>
#include <cstdlib>

namespace arc::detail {

/// The weak variables that point to one object: a few in place, and beyond that a hash table with linear probing.
class CellSet {
public:
  std::uint32_t capacity() const noexcept { return tableSize_ ? tableSize_ : inlineSize; }
  bool empty() const noexcept { return count_ == 0; }

  /// Null for a free place.
  WeakCell *at(std::uint32_t place) noexcept { return reinterpret_cast<WeakCell *>(-keys()[place]); }

  void insert(WeakCell *cell) noexcept {
    if (!tableSize_ && count_ < inlineSize) {
      inline_[count_++] = keyOf(cell);
      return;
    }
    if (2 * count_ >= tableSize_) grow();
    table_[find(keyOf(cell))] = keyOf(cell);
    ++count_;
  }

  void erase(WeakCell *cell) noexcept {
    if (tableSize_) return eraseFromTable(find(keyOf(cell)));
    for (std::uint32_t place = 0; place < count_; ++place) {
      if (inline_[place] != keyOf(cell)) continue;
      inline_[place] = inline_[--count_];
      inline_[count_] = 0;
      return;
    }
  }

  void clear() noexcept {
    if (tableSize_) std::free(table_);
    *this = CellSet();
  }

private:
  /// An address negated, so that a leak checker does not take it for a reference to the variable's owner.
  using Key = std::uintptr_t;
  static constexpr std::uint32_t inlineSize = 6;

  static Key keyOf(WeakCell *cell) noexcept { return -reinterpret_cast<Key>(cell); }
  Key *keys() noexcept { return tableSize_ ? table_ : inline_; }
  std::uint32_t next(std::uint32_t place) const noexcept { return (place + 1) & (tableSize_ - 1); }
  std::uint32_t home(Key key) const noexcept { return (key * 0x9e3779b97f4a7c15ull >> 32) & (tableSize_ - 1); }

  /// The key's place, or the free one where it belongs.
  std::uint32_t find(Key key) const noexcept {
    std::uint32_t place = home(key);
    while (table_[place] && table_[place] != key) place = next(place);
    return place;
  }

  /// Closes the gap by moving back the keys that probed past it.
  void eraseFromTable(std::uint32_t gap) noexcept {
    if (!table_[gap]) return;
    const std::uint32_t mask = tableSize_ - 1;
    for (std::uint32_t place = next(gap); table_[place]; place = next(place)) {
      if (((place - home(table_[place])) & mask) < ((place - gap) & mask)) continue;
      table_[gap] = table_[place];
      gap = place;
    }
    table_[gap] = 0;
    --count_;
  }

  [[gnu::noinline]] void grow() noexcept {
    CellSet old = *this;
    tableSize_ = tableSize_ ? 2 * tableSize_ : 32;
    table_ = static_cast<Key *>(std::calloc(tableSize_, sizeof(Key)));
    if (!table_) fatal("out of memory for weak references");
    for (std::uint32_t place = 0; place < old.capacity(); ++place)
      if (const Key key = old.keys()[place]) table_[find(key)] = key;
    old.clear();
  }

  std::uint32_t count_ = 0, tableSize_ = 0;
  union {
    Key inline_[inlineSize] = {};
    Key *table_;
  };
};

} // namespace arc::detail
