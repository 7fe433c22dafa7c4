#define ARC_REWRITTEN // by arc-rewrite
// RUN: %golden
// The pool owns the value of an `__autoreleasing` variable. Nothing owns that of an `__unsafe_unretained` one.
#include "probe.h"

int main() {
  /* __autoreleasepool */ {
    void *pool = objc_autoreleasePoolPush();
    {
      id guest = objc_autorelease(make("guest"));
      show("in scope", guest);
    }
    say("out of scope, but the pool has not ended");
    objc_autoreleasePoolPop(pool);
  }

  id owner = make("owned");
  id weak;
  objc_initWeak(&weak, owner);
  id raw = owner;
  objc_storeStrong(&owner, nullptr);
  auto object = objc_loadWeakRetained(&weak);
  show("the weak variable", object);
  objc_release(object);
  // Using the object now would be a use after free.
  say(raw ? "the unretained one dangles" : "the unretained one is null");
  objc_destroyWeak(&weak);
  objc_release(owner);
}
