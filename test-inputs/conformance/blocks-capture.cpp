// RUN: %behaves
// A block copies what it captures, and moves to the heap when it is stored or returned.
#include "probe.h"
#include <string>

typedef void (^Action)(void);
static Action saved;

static void now(ARC_NOESCAPE Action action) { action(); }
static void save(Action action) { saved = action; }

static int (^adder(int amount))(int) {
  return ^(int value) { return value + amount; };
}

static Action holding(const char *name) {
  id object = make(name);
  std::string label = "held";
  return ^{ show(label.c_str(), object); };
}

int main() {
  __autoreleasepool {
    int number = 10;
    Action print = ^{ std::printf("%d\n", number); };
    number = 20;
    print();
    std::printf("%d\n", adder(3)(4));

    Action held = holding("returned");
    held();
    held = nullptr;
    {
      id object = make("saved");
      id watched = make("watched");
      id __weak weak = watched;
      save(^{
        id local = make("local");
        now(^{ show("nested", object), show("weak", weak); });
      });
      saved();
    }
    saved();
    saved = nullptr;

    id (^produce)(const char *) = ^(const char *name) { return vend(name); };
    show("produced", produce("fresh"));
    id boxed = (id)holding("boxed");
    ((Action)boxed)();
    say("end");
  }
}
