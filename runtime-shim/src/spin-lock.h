#pragma once

#include "sanitizers.h"
#include <arc/detail/weak.h>
#include <atomic>

namespace arc::detail {

/// For sections of a few instructions. It costs nothing until the process starts a thread.
class SpinLock {
public:
  void lock() noexcept {
    if (singleThreaded()) return;
    for (unsigned attempt = 0; locked_.exchange(true, std::memory_order_acquire);) backOff(attempt++);
    announceAcquire(this);
  }

  void unlock() noexcept {
    announceRelease(this);
    locked_.store(false, std::memory_order_release);
  }

private:
  std::atomic<bool> locked_{false};
};

} // namespace arc::detail
