// The library is not instrumented, so it tells ThreadSanitizer about its synchronisation by hand.
#pragma once

#include <arc/detail/config.h>

extern "C" {
[[gnu::weak]] ARC_EXPORT void __tsan_acquire(void *address);
[[gnu::weak]] ARC_EXPORT void __tsan_release(void *address);
}

namespace arc::detail {

inline bool underThreadSanitizer() noexcept { return __tsan_acquire != nullptr; }

inline void announceAcquire(void *address) noexcept {
  if (ARC_UNLIKELY(underThreadSanitizer())) __tsan_acquire(address);
}

inline void announceRelease(void *address) noexcept {
  if (ARC_UNLIKELY(underThreadSanitizer())) __tsan_release(address);
}

} // namespace arc::detail
