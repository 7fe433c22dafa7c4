// RUN: %golden
// A finally body runs once on every way out of the try and its handlers, and may itself jump or throw.
#include "probe.h"

static id leave(int how) {
  for (int round = 0; round < 1; ++round) {
    try {
      id local = make("in try");
      if (how == 1) return make("result");
      if (how == 2) break;
      if (how == 3) continue;
      if (how == 4) throw 4;
      if (how == 5) throw "five";
    } catch (int) {
      say("handled");
    } catch (...) {
      say("rethrowing");
      throw;
    } __finally {
      say("finally");
    }
    say("after");
  }
  return nullptr;
}

static int overridden() {
  try {
    try {
      throw 1;
    } __finally {
      return 2;
    }
  } __finally {
    say("outer finally");
  }
}

static int readBeforeFinally() {
  int value = 1;
  @try {
    return value;
  } @finally {
    value = 2;
  }
}

int main() {
  @autoreleasepool {
    for (int how = 0; how < 6; ++how) {
      std::printf("-- %d\n", how);
      try {
        show("got", leave(how));
      } catch (const char *text) {
        say(text);
      }
    }
    std::printf("%d\n", overridden());
    std::printf("%d\n", readBeforeFinally());
    try {
      try { throw 1; } __finally { throw 2; }
    } catch (int which) {
      std::printf("replaced by %d\n", which);
    }
  }
}
