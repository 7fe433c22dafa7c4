#pragma once
#include "probe.h"

ARC_MANUAL_FILE

inline void *beginPool() noexcept { return objc_autoreleasePoolPush(); }
inline void endPool(void *pool) noexcept {
  objc_autoreleasePoolPop(pool);
  say("the pool is drained");
}

// The pool holds the only reference, so draining it frees the exception in flight.
inline void throwByHand() {
  void *pool = beginPool();
  try {
    throw objc_autorelease(make("manual exception"));
  } __finally {
    endPool(pool);
  }
}

inline void catchByHand() {
  try {
    throwByHand();
  } catch (id) {
    say("caught a dangling pointer");
  }
}
