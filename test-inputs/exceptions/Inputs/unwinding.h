#include "probe.h"

struct Failure : Probe {
  using Probe::Probe;
};
struct Timeout : Failure {
  using Failure::Failure;
};
struct Pair {
  id first, second;
};

static void fail(id) { throw new Timeout("timeout"); }
template <class T> void relay(T held) {
  T copy = held;
  fail(copy);
}

static void everyOwner(id parameter, id __weak *watcher) {
  id local = make("local"), array[2] = {make("element")};
  id __weak weak = local;
  Pair pair{make("member"), parameter};
  __block id shared = make("shared");
  *watcher = weak;
  void (^block)() = ^{ relay(shared); };
  for (id header = make("header"); header;) {
    __autoreleasepool {
      pooled("pooled");
      (show("temporary", make("temporary")), block());
    }
  }
}

static int counted(int how) {
  int steps = 0;
  for (int round = 0; round < 2; ++round) {
    try {
      steps += 1;
      if (how == 0) continue;
      if (how == 1) return steps;
      steps += 10;
      fail(nullptr);
    } catch (Timeout *timeout) {
      if (how == 2) break;
      if (how == 3) throw new Failure(timeout->name + 4);
      throw;
    } __finally {
      std::printf("%s %d\n", __func__, steps);
    }
  }
  return steps;
}

int main() {
  id __weak watcher;
  __autoreleasepool {
    try {
      everyOwner(make("argument"), &watcher);
    } catch (Failure *failure) {
      show("caught", failure);
      show("watcher", watcher);
    }
  }
  for (int how = 0; how < 5; ++how) try {
      std::printf("result %d\n", counted(how));
    } catch (Timeout *) {
      say("timeout");
    } catch (...) {
      say("other");
    }
}
