// Stores whose value must be computed before their variable is found: `objc_storeStrong(&slot) = value`.
// C++ fixes that order for `=`, and none for the arguments of a call.
#pragma once

#include <arc/detail/slots.h>

namespace arc {
namespace detail {

template <class S, bool isWeakSlot> struct OrderedStore {
  S *slot;
#ifdef ARC_CHECKED
  checked::Site site;
#endif

  // NOLINTNEXTLINE(misc-unconventional-assign-operator): gives what the store of two arguments gives.
  template <class V> decltype(auto) operator=(V &&value) const noexcept {
    if constexpr (isWeakSlot)
      return ::objc_storeWeak(slot, static_cast<V &&>(value) ARC_PASS_SITE);
    else
      return ::objc_storeStrong(slot, static_cast<V &&>(value) ARC_PASS_SITE);
  }
};

} // namespace detail

namespace qualified {

/// Reads or moves from an operand now, so that finding the variable cannot change it.
template <class V>
std::conditional_t<detail::isExpiringStrong<V> || detail::isWeak<V>, Strong<detail::Value<V>>, detail::Value<V>>
evaluated(V &&value) noexcept {
  return static_cast<V &&>(value);
}

} // namespace qualified
} // namespace arc

template <class S> inline arc::detail::OrderedStore<S, false> objc_storeStrong(S *slot ARC_SITE) noexcept {
  return {slot ARC_PASS_SITE};
}

template <class S> inline arc::detail::OrderedStore<S, true> objc_storeWeak(S *slot ARC_SITE) noexcept {
  return {slot ARC_PASS_SITE};
}
