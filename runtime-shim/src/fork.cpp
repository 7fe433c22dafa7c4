// Makes `fork` wait until no other thread is inside a ForkDelay.
#include "internal.h"
#include <atomic>
#include <linux/membarrier.h>
#include <mutex>
#include <new>
#include <pthread.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace arc::detail {

__thread unsigned *forkDelays;
bool isForking;

namespace {

/// One thread's count. It is reused and never freed, so the list needs no lock.
struct alignas(64) DelayCounter {
  unsigned count = 0;
  std::atomic<bool> isTaken{true};
  DelayCounter *next = nullptr;
};

std::atomic<DelayCounter *> counters;
__thread DelayCounter *ownCounter;
std::mutex oneFork;

__thread ThreadEndHook counterHook{[] {
  forkDelays = nullptr;
  announceRelease(ownCounter);
  ownCounter->isTaken = false;
}};

DelayCounter *takeCounter() noexcept {
  for (DelayCounter *each = counters; each; each = each->next)
    if (!each->isTaken && !each->isTaken.exchange(true)) return each;
  void *memory = std::aligned_alloc(alignof(DelayCounter), sizeof(DelayCounter));
  if (!memory) fatal("out of memory for a thread");
  auto *added = new (memory) DelayCounter;
  added->next = counters;
  while (!counters.compare_exchange_weak(added->next, added)) {
  }
  return added;
}

/// Other handlers of the fork may use the runtime on this thread.
__thread bool isForkingHere;

void beforeFork() {
  if (singleThreaded()) return;
  oneFork.lock();
  isForkingHere = true;
  __atomic_store_n(&isForking, true, __ATOMIC_SEQ_CST);
  if (!counters) return;
  // After this, each thread either sees the flag, or has its count seen here.
  fenceAllThreads();
  for (DelayCounter *each = counters; each; each = each->next)
    for (unsigned attempt = 0; &each->count != forkDelays && __atomic_load_n(&each->count, __ATOMIC_ACQUIRE);)
      backOff(attempt++);
}

void afterFork() {
  if (!isForkingHere) return;
  isForkingHere = false;
  __atomic_store_n(&isForking, false, __ATOMIC_SEQ_CST);
  oneFork.unlock();
}

void afterForkInChild() {
  for (DelayCounter *each = counters; each; each = each->next) {
    if (&each->count == forkDelays) continue;
    __atomic_store_n(&each->count, 0, __ATOMIC_RELAXED);
    each->isTaken = false;
  }
  afterFork();
}

[[gnu::constructor(forkDelayPriority)]] void delayForks() { pthread_atfork(beforeFork, afterFork, afterForkInChild); }

} // namespace

void fenceAllThreads() noexcept {
  syscall(SYS_membarrier, MEMBARRIER_CMD_REGISTER_PRIVATE_EXPEDITED, 0, 0);
  syscall(SYS_membarrier, MEMBARRIER_CMD_PRIVATE_EXPEDITED, 0, 0);
}

unsigned *makeForkDelays() noexcept {
  ownCounter = takeCounter();
  announceAcquire(ownCounter);
  counterHook.arm();
  return forkDelays = &ownCounter->count;
}

void waitForFork() noexcept {
  while (!isForkingHere && __atomic_load_n(&isForking, __ATOMIC_SEQ_CST)) {
    __atomic_store_n(forkDelays, 0, __ATOMIC_RELEASE);
    for (unsigned attempt = 0; __atomic_load_n(&isForking, __ATOMIC_ACQUIRE);) backOff(attempt++);
    __atomic_store_n(forkDelays, 1, __ATOMIC_SEQ_CST);
  }
}

} // namespace arc::detail
