#pragma once

#include <arc/foundation/items.h>
#include <string> // The lightest header that has the iterator tags and is needed anyway.

namespace arc {

/// A sequence that retains its items. Like the standard containers, it has no lock.
class ARC_EXPORT Array : public Object {
public:
  class Iterator;

  Array() = default;
  Array(const Array &other);
  Array &operator=(const Array &) = delete;
  ~Array() override;

  /// The items up to the first null. They are only retained, so a block in `...` stays on the stack.
#ifdef ARC_SOURCE_VIEW
  static Array *withObjects(id first, ...);
#else
  // The compiler sees a pack, because `...` would not adjust a pointer whose arc::Object is not at offset 0.
  template <class... V> static Array *withObjects(id first, const V &...rest) {
    const id items[] = {first, detail::asVariadicItem(rest)..., nullptr};
    return withList(items);
  }
#endif

  template <class V> static Array *withObject(V &&item ARC_SITE) {
    ARC_AT_SITE;
    return of(item);
  }

  /// With `copyItems`, holds each item's copyForCollection(), which moves a block to the heap.
  static Array *withArray(const Array *array, bool copyItems = false);

  /// The array literal. Blocks move to the heap.
  template <class... V> static Array *of(V &&...items) {
    Array *array = withArray(nullptr);
    (array->addOwned(detail::ownedItem(items)), ...);
    return array;
  }

  /// A block moves to the heap.
  template <class V> void add(V &&item ARC_SITE) {
    ARC_AT_SITE;
    addOwned(detail::ownedItem(item));
  }

  /// Throws std::out_of_range beyond the end.
  id at(std::size_t index) const {
    if (index >= size_) throwOutOfRange(index);
    return items_[index];
  }

  std::size_t size() const noexcept { return size_; }
  inline Iterator begin() const noexcept;
  inline Iterator end() const noexcept;

private:
  static Array *withList(const id *items);
  void addOwned(id item) noexcept;
  [[noreturn]] void throwOutOfRange(std::size_t index) const;

  id *items_ = nullptr;
  std::size_t size_ = 0, capacity_ = 0;
  ARC_MAY_LIVE_BY_VALUE(Array);
};

/// Gives each item by value, and stays valid while items are added.
class Array::Iterator {
public:
  using iterator_category = std::forward_iterator_tag;
  using value_type = id;
  using difference_type = std::ptrdiff_t;
  using pointer = void;
  using reference = id;

  Iterator() = default;
  Iterator(const Array *array, std::size_t index) noexcept : array_(array), index_(index) {}

  id operator*() const noexcept { return array_->items_[index_]; }
  Iterator &operator++() noexcept {
    ++index_;
    return *this;
  }
  Iterator operator++(int) noexcept { return {array_, index_++}; }
  bool operator==(const Iterator &other) const noexcept { return index_ == other.index_; }
  bool operator!=(const Iterator &other) const noexcept { return index_ != other.index_; }

private:
  const Array *array_ = nullptr;
  std::size_t index_ = 0;
};

Array::Iterator Array::begin() const noexcept { return {this, 0}; }
Array::Iterator Array::end() const noexcept { return {this, size_}; }

} // namespace arc
