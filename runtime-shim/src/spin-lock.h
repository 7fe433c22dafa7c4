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
    if (ARC_UNLIKELY(!tryLock())) wait();
    announceAcquire(this);
  }

  void unlock() noexcept {
    announceRelease(this);
    locked_.store(false, std::memory_order_release);
  }

private:
  bool tryLock() noexcept { return !locked_.exchange(true, std::memory_order_acquire); }

  [[gnu::cold, gnu::noinline]] void wait() noexcept {
    for (unsigned attempt = 0; locked_.load(std::memory_order_relaxed) || !tryLock();) backOff(attempt++);
  }

  std::atomic<bool> locked_{false};
};

} // namespace arc::detail
