// RUN: %behaves
// Blocks in templates, member functions and macros, and as callables for the standard library.
#include "probe.h"
#include <algorithm>
#include <functional>
#include <vector>

#define RUN_TWICE(block) ((block)(), (block)())

template <class T> static T viaBlock(T value) {
  T (^get)(void) = ^{ return value; };
  return get();
}

class Widget {
  int secret = 42;

public:
  int reveal() const;
};

int Widget::reveal() const { return ^(int add) { return secret + add; }(/* why */ 0x10); }

static int add(int a, int b) { return a + b; }
static void (^atFileScope)(void) = ^{ say("file scope"); };

int main() {
  __autoreleasepool {
    std::printf("%d %d\n", viaBlock(5), Widget().reveal());
    {
      id object = make("generic");
      show("template", viaBlock(object));
    }
    atFileScope();
    for (int step = 1; step < 3; ++step) std::printf("%d\n", ^{ static int total; return total += step; }());

    struct Local { int x; } local{7};
    __block int a = add(1, 2), b = 3;
    RUN_TWICE(^{ a += b + local.x; });
    std::printf("%d\n", a);

    std::vector<int> numbers{3, 1, 2};
    bool descending = true;
    std::sort(numbers.begin(), numbers.end(), ^(int x, int y) { return descending ? x > y : x < y; });
    std::printf("%d%d%d\n", numbers[0], numbers[1], numbers[2]);

    std::function<void()> function;
    {
      id object = make("in std::function");
      void (^block)(void) = ^{ show("called", object); };
      function = block;
    }
    function();
    function = nullptr;
    say("end");
  }
}
