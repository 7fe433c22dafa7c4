// RUN: %behaves -- -Wno-unused-variable
// Destructors may use `this`, form weak references to it, and add to the pool that is draining.
#include "probe.h"

static id __weak lastWords;
static int children;

struct Child : arc::Object {
  ~Child() override { ++children; }
};

struct Parent : Probe {
  using Probe::Probe;
  ~Parent() override {
    id strongThis = this;
    show("dying", strongThis);
    lastWords = this;
    show("weak to a dying object", lastWords);
    for (int i = 0; i < 5000; ++i) id __autoreleasing child = new Child;
  }
};

int main() {
  __autoreleasepool {
    pooled("below the mark");
    __autoreleasepool { id __autoreleasing parent = new Parent("parent"); }
    std::printf("%d\n", children);
    show("later", lastWords);
  }
}
