// RUN: %behaves
// A constructor's parameter outlives an initialiser that drops its last other owner, whatever its type.
#include "probe.h"

using Action = void (^)();
static id object;
static Action action;

static int dropOwners() {
  object = nullptr;
  action = nullptr;
  return 0;
}

template <class T> struct Dependent {
  int number;
  explicit Dependent(T) : number(0) {}
  Dependent(T given, const char *label) : number(dropOwners()) {
    (void)given;
    say(label);
  }
};

template <class T> struct Drops {
  explicit Drops(int) { dropOwners(); }
};

template <class... T> struct Pack {
  Drops<void(T...)> member;
  explicit Pack(int number, T... given) : member(number) {
    ((void)given, ...);
    say("pack");
  }
};

struct Runs {
  int number;
  explicit Runs(Action given) : number(dropOwners()) { given(); }
};

int main() {
  object = make("dependent");
  Dependent<id> dependent(object, "object");
  Dependent<int> unmanaged(1, "number");
  object = make("in a pack");
  Pack<int, id> pack(0, 1, object);
  {
    id captured = make("captured");
    action = ^{ show("heap block", captured); };
  }
  Runs heap(action);
  int local = 1;
  Runs stack(^{ std::printf("stack block %d\n", local); });
}
