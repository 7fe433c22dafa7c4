// RUN: %behaves
// Which blocks are global, which stay on the stack, and what moves them to the heap.
#include "probe.h"
#include <arc/foundation.h>

typedef void (^Action)(void);

static void kind(const char *label, const void *block) {
  arc::BlockKind which = arc::blockKind(block);
  std::printf("%s: %s\n", label,
              which == arc::BlockKind::Global ? "global" : which == arc::BlockKind::Stack ? "stack" : "heap");
}

static void argument(Action action) { kind("argument", (__bridge const void *)action); }

static arc::Array *copiedInTime(int value) {
  Action __unsafe_unretained second = ^{ std::printf("second %d\n", value); };
  __autoreleasepool {
    arc::Array *array = arc::Array::withObjects((id) ^{ std::printf("first %d\n", value); }, second, nullptr);
    kind("converted to id", (__bridge const void *)array->at(0));
    kind("through ...", (__bridge const void *)array->at(1));
    return arc::Array::withArray(array, /*copyItems=*/true);
  }
}

int main() {
  __autoreleasepool {
    int value = 10;
    Action constant = ^{ say("no captures"); };
    kind("no captures", (__bridge const void *)constant);
    Action stored = ^{ std::printf("%d\n", value); };
    kind("stored", (__bridge const void *)stored);
    argument(^{ std::printf("%d\n", value); });

    arc::Array *literal = arc::Array::of(^{ std::printf("%d\n", value); }, ^{ std::printf("%d\n", -value); });
    kind("in a literal", (__bridge const void *)literal->at(1));

    arc::Array *array = copiedInTime(value);
    kind("copied item", (__bridge const void *)array->at(1));
    ((Action)array->at(0))();
    ((Action)array->at(1))();
  }
}
