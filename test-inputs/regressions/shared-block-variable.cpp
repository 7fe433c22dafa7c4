// RUN: %behaves
// A `__block` variable that holds a block keeps, on the stack, the value that it had when it moved to the heap.
#include "probe.h"

typedef void (^Action)(void);

static Action holding(id object) {
  return ^{ show("held", object); };
}

int main() {
  {
    __block Action action = holding(make("first"));
    Action later = ^{ action(); };
    action = holding(make("second"));
    later();
  }
  say("end");
}
