// RUN: %golden
// A __block variable is one variable, shared by its scope and every copy of every block.
#include "probe.h"
#include <string>
#include <vector>

typedef int (^Counter)(void);

static Counter counter() {
  __block int count = 0;
  return ^{ return ++count; };
}

int main() {
  __autoreleasepool {
    Counter one = counter(), two = counter();
    one();
    std::printf("%d\n", one());
    std::printf("%d\n", two());

    void (^replace)(const char *);
    {
      __block id object = make("first");
      __block std::string log = "log:";
      replace = ^(const char *name) {
        object = make(name);
        say((log += name).c_str());
      };
      replace("second");
      show("seen outside", object);
      log += "+";
    }
    replace("third");
    replace = nullptr;

    __block int (^__weak recurse)(int);
    int (^factorial)(int) = ^(int n) { return n ? n * recurse(n - 1) : 1; };
    recurse = factorial;
    std::printf("%d\n", factorial(5));

    std::vector<Counter> counters;
    for (int i = 0; i < 3; ++i) counters.push_back(^{ return i * i; });
    for (Counter each : counters) std::printf("%d\n", each());
  }
}
