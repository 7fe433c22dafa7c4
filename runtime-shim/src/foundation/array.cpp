#include "internal.h"
#include <arc/foundation/array.h>
#include <cstdlib>
#include <stdexcept>

namespace arc {

Array::Array(const Array &other) : Object(other) {
  for (id item : other) addOwned(detail::retainToStore(item));
}

Array::~Array() {
  for (id item : *this) detail::releaseVisibly(item);
  std::free(items_);
}

Array *Array::withArray(const Array *array, bool copyItems) {
  Array *result = detail::autoreleased(new Array);
  if (array)
    for (id item : *array)
      result->addOwned(copyItems && item ? item->copyForCollection() : detail::retainToStore(item));
  return result;
}

Array *Array::withList(const id *items) {
  Array *result = detail::autoreleased(new Array);
  for (; *items; ++items) result->addOwned(detail::retainToStore(*items));
  return result;
}

void Array::addOwned(id item) noexcept {
  if (size_ == capacity_) {
    capacity_ = capacity_ ? 2 * capacity_ : 4;
    void *grown = std::realloc(items_, capacity_ * sizeof(id));
    if (!grown) detail::fatal("out of memory for an arc::Array");
    items_ = static_cast<id *>(grown);
  }
  items_[size_++] = item;
}

void Array::throwOutOfRange(std::size_t index) const {
  throw std::out_of_range("arc::Array::at: index " + std::to_string(index) + " in an array of size " +
                          std::to_string(size_));
}

} // namespace arc
