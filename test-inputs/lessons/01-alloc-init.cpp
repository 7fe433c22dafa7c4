// RUN: %golden
// `alloc` makes the object, and `init` returns the same one. `allocInit` is both.
#include "probe.h"

struct Thing : arc::Object {
  int value;
  ~Thing() override { say("dealloc"); }

  // A function of the init family takes over its caller's reference to `this`, and returns +1.
  Thing *init() noexcept {
    value = 7;
    return this;
  }
};

int main() {
  Thing *raw = arc::alloc<Thing>();
  std::printf("after alloc: %d\n", raw->value);
  Thing *ready = raw->init();
  std::printf("after init: %d, the same object: %d\n", ready->value, ready == raw);

  Thing *both = arc::allocInit<Thing>();
  std::printf("after allocInit: %d\n", both->value);
}
