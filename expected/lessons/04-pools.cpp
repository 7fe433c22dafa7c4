#define ARC_REWRITTEN // by arc-rewrite
// RUN: %golden -- -pthread
// A pool inside a loop keeps the peak low, and each thread has its own pools.
#include "probe.h"
#include <thread>

static size_t work() noexcept {
  [[maybe_unused]] id scratch = objc_autorelease(new arc::Object);
  return arc::poolSize();
}

int main() {
  size_t peak = 0;
  for (int round = 0; round < 1000; ++round) {
    /* __autoreleasepool */ {
      void *pool = objc_autoreleasePoolPush();
      peak = work();
      objc_autoreleasePoolPop(pool);
    }
  }
  std::printf("with a pool in the loop: %zu\n", peak);

  /* __autoreleasepool */ {
    void *pool2 = objc_autoreleasePoolPush();
    for (int round = 0; round < 1000; ++round) peak = work();
    std::printf("with one around it: %zu\n", peak);
    std::thread([] { std::printf("meanwhile, on another thread: %zu\n", arc::poolSize()); }).join();
    objc_autoreleasePoolPop(pool2);
  }
}
