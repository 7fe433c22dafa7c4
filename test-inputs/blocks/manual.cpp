// RUN: %golden
// In a manual file syntax is lowered and nothing is retained, except by a block's copy on the heap.
#include <arc/runtime.h>
#include <cstdio>

ARC_MANUAL_FILE

struct Thing : arc::Object {
  const char *name;
  explicit Thing(const char *name) : name(name) {}
  ~Thing() override { std::printf("dealloc %s\n", name); }
};

typedef Thing *(^Getter)();

static Getter getterOf(Thing *thing) { return objc_autorelease(Block_copy(^{ return thing; })); }

int main() {
  __autoreleasepool {
    Thing *thing = new Thing("thing");
    __block Thing *unowned = thing;
    Getter onStack = ^{ return unowned ? thing : nullptr; };
    std::printf("%zu\n", static_cast<size_t>(arc::retainCount(onStack())));
    Getter onHeap = getterOf(thing);
    try {
      std::printf("%zu\n", static_cast<size_t>(arc::retainCount(onHeap())));
    } __finally {
      objc_release(thing);
    }
    std::puts("the pool ends");
  }
}
