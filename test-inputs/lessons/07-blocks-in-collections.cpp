// RUN: %golden
// A block that is cast to `id` moves to the heap. One that is passed through `...` stays on the stack.
#include "probe.h"
#include <arc/foundation.h>

static void where(const char *label, id block) noexcept {
  std::printf("%s: %s\n", label, arc::blockKind(block) == arc::BlockKind::Stack ? "stack" : "heap");
}

// The second item dangles as soon as this returns.
arc::Array *dangerous(int n) noexcept {
  return arc::Array::withObjects((id) ^{ return n; }, ^{ return -n; }, nullptr); // expect: arc-stack-block
}

// A dictionary copies its keys, not its values, so it has the same hazard.
arc::Dictionary *alsoDangerous(int n, id first, id second) noexcept {
  return arc::Dictionary::withObjectsAndKeys((id) ^{ return n; }, first, ^{ return -n; }, second, nullptr); // expect: arc-stack-block
}

// `copyItems` helps only because the first array dies, with its pool, before the stack block does.
static arc::Array *copiedInTime(int n) noexcept {
  int (^__unsafe_unretained onStack)() = ^{ return -n; };
  __autoreleasepool {
    arc::Array *first = arc::Array::withObjects((id) ^{ return n; }, onStack, nullptr);
    where("cast to id", first->at(0));
    where("through ...", first->at(1));
    return arc::Array::withArray(first, /*copyItems=*/true);
  }
}

int main(int n, char **) {
  __autoreleasepool {
    arc::Array *copied = copiedInTime(n);
    where("copied item", copied->at(1));

    // These two always copy.
    arc::Array *safe = arc::Array::of(^{ return n; });
    safe->add(^{ return -n; });
    where("of", safe->at(0));
    where("add", safe->at(1));
  }
}
