// RUN: %golden
// An exception owns the object that was thrown, so draining a pool on the way cannot free it.
#include "probe.h"

struct Failure : Probe {
  using Probe::Probe;
};
struct Timeout : Failure {
  using Failure::Failure;
};

static void risky() {
  id local = make("local");
  @throw new Timeout("timeout");
}

static void relay() {
  @try {
    risky();
  } @catch (Failure *failure) {
    show("relaying", failure);
    @throw;
  } @finally {
    @autoreleasepool { pooled("drained in finally"); }
  }
}

int main() {
  @autoreleasepool {
    @try {
      relay();
    } @catch (Timeout *timeout) {
      show("caught", timeout);
    }
    say("handled");
    id kept;
    @try {
      risky();
    } @catch (id anything) {
      kept = anything;
    }
    show("kept", kept);
  }
}
