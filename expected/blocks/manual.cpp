#define ARC_REWRITTEN // by arc-rewrite
#include <arc/arc.h>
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

typedef arc::Block<Thing *()> Getter;

static Getter getterOf(Thing *thing) {
  arc::StackBlock block{[thing = arc::captured(thing)] { return thing.get(); }};
  auto result = objc_autorelease(Block_copy(block.get()));
  block.destroy();
  return result;
}

int main() {
  /* __autoreleasepool */ {
    void *pool = objc_autoreleasePoolPush();
    ARC_POOL_GUARD(poolGuard, pool);
    Thing *thing = new Thing("thing");
    arc::ByRef<Thing *> unowned{thing};
    arc::StackBlock block{[unowned = unowned.share(), thing = arc::captured(thing)] {
      return *unowned ? thing.get() : nullptr;
    }};
    Getter onStack = block.get();
    std::printf("%zu\n", static_cast<size_t>(arc::retainCount(onStack())));
    Getter onHeap = getterOf(thing);
    {
      arc::Finally finally;
      try {
        std::printf("%zu\n", static_cast<size_t>(arc::retainCount(onHeap())));
      } catch (...) {
        finally.capture();
      }
      /* __finally */ {
        objc_release(thing);
      }
      finally.rethrow();
    }
    std::puts("the pool ends");
  }
}
