#define ARC_REWRITTEN // by arc-rewrite
// RUN: %golden
// `alloc` makes the object, and `init` returns the same one. `allocInit` is both.
#include "probe.h"

struct Thing : arc::Object {
  int value;
  ~Thing() override { say("dealloc"); }

  // A function of the init family takes over its caller's reference to `this`, and returns +1.
  Thing *init() noexcept {
    value = 7;
    auto result = objc_retain(this);
    objc_release(this);
    return result;
  }
};

int main() {
  Thing *raw = arc::alloc<Thing>();
  std::printf("after alloc: %d\n", raw->value);
  Thing *ready = objc_retain(raw)->init();
  std::printf("after init: %d, the same object: %d\n", ready->value, ready == raw);

  Thing *both = arc::allocInit<Thing>();
  std::printf("after allocInit: %d\n", both->value);
  objc_release(both);
  objc_release(ready);
  objc_release(raw);
}
