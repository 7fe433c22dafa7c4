#define ARC_REWRITTEN // by arc-rewrite
// RUN: %golden
// An exception owns the object that was thrown, so draining a pool on the way cannot free it.
#include "probe.h"

struct Failure : Probe {
  using Probe::Probe;
};
struct Timeout : Failure {
  using Failure::Failure;
};

static void risky() {
  id local = make("local");
  ARC_GUARD(localGuard, objc_release(local));
  arc::throwObject(new Timeout("timeout"));
}

static void relay() {
  {
    arc::Finally finally;
    try {
      try {
        risky();
      } catch (Failure *failure) {
        objc_retain(failure);
        ARC_GUARD(failureGuard, objc_release(failure));
        show("relaying", failure);
        throw;
      }
    } catch (...) {
      finally.capture();
    }
    /* @finally */ {
      /* @autoreleasepool */ {
        void *pool = objc_autoreleasePoolPush();
        auto object = objc_retainAutoreleasedReturnValue(pooled("drained in finally"));
        objc_release(object);
        objc_autoreleasePoolPop(pool);
      }
    }
    finally.rethrow();
  }
}

int main() {
  /* @autoreleasepool */ {
    void *pool = objc_autoreleasePoolPush();
    try {
      relay();
    } catch (Timeout *timeout) {
      objc_retain(timeout);
      show("caught", timeout);
      objc_release(timeout);
    }
    say("handled");
    id kept = nullptr;
    try {
      risky();
    } catch (id anything) {
      objc_retain(anything);
      objc_storeStrong(&kept, anything);
      objc_release(anything);
    }
    show("kept", kept);
    objc_release(kept);
    objc_autoreleasePoolPop(pool);
  }
}
