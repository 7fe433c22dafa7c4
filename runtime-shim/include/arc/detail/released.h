// Names that only the output of earlier releases uses.
#pragma once

#include <arc/detail/operations.h>

namespace arc {
namespace detail {

/// How a value waits for its slot. A block is copied at once, because that may move the __block variable it goes to.
template <class V, class S>
using StoredValue = std::conditional_t<isExpiringStrong<V> || isWeak<V> || (isStrong<S> && isBlock<Value<S>>),
                                       Strong<Value<S>>, Value<S>>;

} // namespace detail

/// The operands of a store, in braces, which evaluate the value before the slot.
template <class V, class S> struct ValueFirst {
  V value;
  S *slot;
};
template <class V, class S> ValueFirst(V &&, S *) -> ValueFirst<detail::StoredValue<V, S>, S>;

namespace qualified {

/// The receiver of a dependent call to `init…`, which consumes it only if the call returns an object.
template <class CallResult, class V> constexpr decltype(auto) receiver(V &&object) noexcept {
  if constexpr (isManaged<CallResult> && detail::isManagedOrSlot<V>)
    return ::objc_retain(object);
  else
    return static_cast<V &&>(object);
}

} // namespace qualified
} // namespace arc

template <class V, class S> inline S &objc_storeStrong(arc::ValueFirst<V, S> &&store ARC_SITE) noexcept {
  ARC_AT_SITE;
  arc::detail::storeOwned(store.slot, arc::detail::owned<arc::detail::Value<S>>(static_cast<V &&>(store.value)));
  return *store.slot;
}

template <class V, class S>
inline arc::detail::Value<S> objc_storeWeak(const arc::ValueFirst<V, S> &store ARC_SITE) noexcept {
  ARC_AT_SITE;
  return arc::detail::storeWeak<arc::detail::Value<S>>(arc::detail::WeakCell::at(store.slot), store.value);
}
