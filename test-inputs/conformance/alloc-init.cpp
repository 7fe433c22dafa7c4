// RUN: %behaves
// alloc makes the object; init consumes it and returns it, or another, or null.
#include "probe.h"

struct Thing : arc::Object {
  int value;
  ~Thing() override { std::printf("dealloc thing %d\n", value); }
  Thing *init() { return this; }
  Thing *initWithValue(int wanted) {
    if (wanted < 0) return nullptr;
    value = wanted;
    return this;
  }
};

struct Custom : arc::Object {
  ~Custom() override { say("dealloc custom"); }
  static Custom *alloc() {
    say("custom alloc");
    return new Custom;
  }
  Custom *init() {
    say("init");
    return this;
  }
};

int main() {
  {
    Thing *one = arc::alloc<Thing>();
    Thing *two = one->init();
    Thing *three = one->init();
    std::printf("same object: %d, zeroed: %d\n", one == two && two == three, one->value == 0);
  }
  Thing *none = arc::alloc<Thing>()->initWithValue(-1);
  std::printf("failed: %d\n", none == nullptr);
  arc::alloc<Thing>()->initWithValue(5);
  Custom *custom = arc::allocInit<Custom>();
  say(custom ? "end" : "missing");
}
