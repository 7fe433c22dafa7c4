#define ARC_REWRITTEN // by arc-rewrite
// RUN: %golden
// A +1 result needs only a release. A +0 result gets the return-value pair, and never waits in the pool.
#include "probe.h"

struct Factory {
  // The name starts with `new`, so the caller is given a reference.
  static id newThing() { return make("+1"); }
  // Any other name returns +0: the callee offers its reference, and the caller takes it over.
  static id thing() { return objc_autoreleaseReturnValue(make("+0")); }
};

int main() {
  /* __autoreleasepool */ {
    void *pool = objc_autoreleasePoolPush();
    {
      id owned = Factory::newThing();
      id claimed = objc_retainAutoreleasedReturnValue(Factory::thing());
      std::printf("in the pool: %zu\n", arc::poolSize());
      objc_release(claimed);
      objc_release(owned);
    }
    say("both are gone before the pool ends");
    objc_autoreleasePoolPop(pool);
  }
}
