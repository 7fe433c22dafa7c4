#pragma once

#include <arc/detail/weak.h>
#include <cstdlib>

namespace arc::detail {

/// The weak variables that point to one object: a few in place, and beyond that a hash table with linear probing.
class CellSet {
public:
  CellSet() noexcept {}
  CellSet(const CellSet &) = delete; // A record's lock lies in its padding.

  bool empty() const noexcept { return count_ == 0; }

  template <class Visit> void forEach(Visit visit) const {
    if (!tableBits_)
      for (std::uint32_t place = 0; place < count_; ++place) visit(cellOf(inline_[place]));
    for (std::uint32_t place = 0; place < tableSize(); ++place)
      if (table_[place]) visit(cellOf(table_[place]));
  }

  void insert(WeakCell *cell) noexcept {
    if (ARC_UNLIKELY(tableBits_ || count_ == inlineSize)) return insertInTable(keyOf(cell));
    inline_[count_++] = keyOf(cell);
  }

  void erase(WeakCell *cell) noexcept {
    if (ARC_UNLIKELY(tableBits_)) return eraseFromTable(keyOf(cell));
    for (std::uint32_t place = count_; place-- > 0;) {
      if (inline_[place] != keyOf(cell)) continue;
      inline_[place] = inline_[--count_];
      return;
    }
  }

  void clear() noexcept {
    if (tableBits_) std::free(table_);
    count_ = tableBits_ = 0;
  }

private:
  /// An address negated, so that a leak checker does not take it for a reference to the variable's owner.
  using Key = std::uintptr_t;
  static constexpr std::uint32_t inlineSize = 3;

  static Key keyOf(WeakCell *cell) noexcept { return -reinterpret_cast<Key>(cell); }
  static WeakCell *cellOf(Key key) noexcept { return reinterpret_cast<WeakCell *>(-key); }
  std::uint32_t tableSize() const noexcept { return tableBits_ ? std::uint32_t(1) << tableBits_ : 0; }
  std::uint32_t next(std::uint32_t place) const noexcept { return (place + 1) & (tableSize() - 1); }
  std::uint32_t home(Key key) const noexcept { return (key * 0x9e3779b97f4a7c15ull >> 32) & (tableSize() - 1); }

  /// The key's place, or the free one where it belongs.
  std::uint32_t find(Key key) const noexcept {
    std::uint32_t place = home(key);
    while (table_[place] && table_[place] != key) place = next(place);
    return place;
  }

  [[gnu::noinline]] void insertInTable(Key key) noexcept {
    if (2 * count_ >= tableSize()) grow();
    table_[find(key)] = key;
    ++count_;
  }

  /// Closes the gap by moving back the keys that probed past it.
  [[gnu::noinline]] void eraseFromTable(Key key) noexcept {
    std::uint32_t gap = find(key);
    if (!table_[gap]) return;
    const std::uint32_t mask = tableSize() - 1;
    for (std::uint32_t place = next(gap); table_[place]; place = next(place)) {
      if (((place - home(table_[place])) & mask) < ((place - gap) & mask)) continue;
      table_[gap] = table_[place];
      gap = place;
    }
    table_[gap] = 0;
    --count_;
  }

  void grow() noexcept {
    CellSet grown;
    grown.tableBits_ = tableBits_ ? tableBits_ + 1 : 4;
    grown.table_ = static_cast<Key *>(std::calloc(grown.tableSize(), sizeof(Key)));
    if (!grown.table_) fatal("out of memory for weak references");
    forEach([&](WeakCell *cell) { grown.table_[grown.find(keyOf(cell))] = keyOf(cell); });
    if (tableBits_) std::free(table_);
    table_ = grown.table_;
    tableBits_ = grown.tableBits_;
  }

  union {
    Key inline_[inlineSize];
    Key *table_;
  };
  std::uint32_t count_ = 0;
  std::uint8_t tableBits_ = 0;
};

} // namespace arc::detail
