#define ARC_REWRITTEN // by arc-rewrite
// RUN: %golden --weak-load=autorelease
// A weak variable turns null. In autorelease mode each read is a pool entry, so read it once into a strong variable.
#include "probe.h"

int main() {
  id owner = make("object");
  id weak;
  objc_initWeak(&weak, owner);
  /* __autoreleasepool */ {
    void *pool = objc_autoreleasePoolPush();
    for (int read = 0; read < 5; ++read) nameOf(objc_loadWeak(&weak));
    std::printf("five reads: %zu entries\n", arc::poolSize());
    objc_autoreleasePoolPop(pool);
  }
  /* __autoreleasepool */ {
    void *pool2 = objc_autoreleasePoolPush();
    id strong = objc_retain(objc_loadWeak(&weak));
    for (int read = 0; read < 5; ++read) nameOf(strong);
    std::printf("through a strong copy: %zu entry\n", arc::poolSize());
    objc_release(strong);
    objc_autoreleasePoolPop(pool2);
  }
  objc_storeStrong(&owner, nullptr);
  show("weak", objc_loadWeak(&weak));
  objc_destroyWeak(&weak);
  objc_release(owner);
}
