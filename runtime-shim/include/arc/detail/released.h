// Names that only the output of earlier releases uses.
#pragma once

#include <arc/detail/operations.h>

namespace arc::qualified {

/// The receiver of a dependent call to `init…`, which consumes it only if the call returns an object.
template <class CallResult, class V> constexpr decltype(auto) receiver(V &&object) noexcept {
  if constexpr (isManaged<CallResult> && detail::isManagedOrSlot<V>)
    return ::objc_retain(object);
  else
    return static_cast<V &&>(object);
}

} // namespace arc::qualified
