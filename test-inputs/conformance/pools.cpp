// RUN: %behaves -- -Wno-unused
// Pools nest, drain newest first, and are popped by every jump out of them.
#include "probe.h"

int main() {
  __autoreleasepool {
    pooled("outer 1");
    __autoreleasepool {
      id __autoreleasing one = make("inner 1");
      id __autoreleasing two = vend("inner 2");
      two = make("inner 3");
      id local = make("strong local");
      say("inner ends");
    }
    id kept;
    for (int i = 0; i < 4; ++i) __autoreleasepool {
      pooled("round");
      if (i == 0) continue;
      kept = pooled("kept");
      if (i == 2) break;
      say("end of round");
    }
    __autoreleasepool {
      pooled("jumped over");
      goto after;
    }
  after:
    pooled("outer 2");
    say("outer ends");
  }
  say("done");
}
