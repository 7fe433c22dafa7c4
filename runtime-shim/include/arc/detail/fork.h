// Keeps `fork` from copying a lock that another thread holds, which nobody in the child would let go of.
#pragma once

#include <arc/detail/object.h>

namespace arc::detail {

/// How many `ForkDelay`s this thread has open. Null until its first.
extern ARC_EXPORT __thread unsigned *forkDelays ARC_TLS_MODEL;
extern ARC_EXPORT bool isForking;

ARC_EXPORT unsigned *makeForkDelays() noexcept;
ARC_EXPORT void waitForFork() noexcept;

/// A `fork` on another thread waits until this ends. It takes no atomic instruction: the fork pays for the barrier.
class ForkDelay {
public:
  ForkDelay() noexcept {
    if (singleThreaded()) return;
    count_ = ARC_LIKELY(forkDelays) ? forkDelays : makeForkDelays();
    outer_ = __atomic_load_n(count_, __ATOMIC_RELAXED);
    __atomic_store_n(count_, outer_ + 1, __ATOMIC_RELAXED);
    __atomic_signal_fence(__ATOMIC_SEQ_CST);
    if (ARC_UNLIKELY(__atomic_load_n(&isForking, __ATOMIC_RELAXED)) && !outer_) waitForFork();
  }
  ForkDelay(const ForkDelay &) = delete;
  ~ForkDelay() {
    if (count_) __atomic_store_n(count_, outer_, __ATOMIC_RELEASE);
  }

private:
  unsigned *count_ = nullptr;
  unsigned outer_ = 0;
};

} // namespace arc::detail
