// How the collections take their arguments: pointers, blocks, slots and null alike.
#pragma once

#include <arc/runtime.h>

namespace arc::detail {

/// The object at +0. A block stays where it is.
template <class V> id asItem(const V &value) noexcept {
  if constexpr (std::is_integral_v<V>)
    return nullptr; // 0 or NULL
  else if constexpr (std::is_convertible_v<Value<V>, const Object *>)
    return const_cast<id>(static_cast<const Object *>(static_cast<Value<V>>(value)));
  else
    return detail::toObject(static_cast<Value<V>>(value));
}

/// What `...` would carry, which may also be an object as `void *`.
template <class V> id asVariadicItem(const V &value) noexcept {
  if constexpr (std::is_void_v<std::remove_pointer_t<V>>)
    return static_cast<id>(detail::toAddress(value));
  else
    return detail::asItem(value);
}

/// The object at +1. An argument of block type moves to the heap.
template <class V> id ownedItem(const V &value) noexcept {
  if constexpr (isWeak<V> || isBlock<Value<V>>)
    return detail::toObject(detail::owned<Value<V>>(value));
  else
    return detail::retainToStore(detail::asItem(value));
}

} // namespace arc::detail
