// RUN: %golden
// Block literals in every position, and what each kind of capture becomes.
#include "probe.h"
#include <string>

typedef void (^Action)();

struct Button : Probe {
  using Probe::Probe;
  Action onClick = ^{ say("default"); };
  int clicks = 0;
  Action counter() { return ^{ std::printf("%s %d\n", name, ++clicks); }; }
  void listen() {
    __weak auto weakSelf = this;
    onClick = ^{
      if (Button *self = weakSelf) say(self->name);
    };
  }
};

struct Meter {
  int level = 3;
  int (^read)() = ^{ return level; };
};

static void run(Action action = ^{ say("default argument"); }) { action(); }
static bool holds(bool (^test)()) { return test(); }

static void positions(int which) {
  id object = make("captured");
  if (holds(^bool { return object != nullptr; })) say("condition");
  else if (which) run(^{ show("unbraced", object); });
  switch (which) {
  case 0:
    run(^{ std::printf("case %d\n", which); });
    break;
  default: {
    run(^{ show("braced case", object); });
  }
  }
  Action chosen = which ? ^{ show("first", object); } : ^{ show("second", object); };
  chosen();
  id (^typed)(int) = ^id(int n) { return n ? object : nullptr; };
  show("typed", typed(1));
  int &alias = which;
  run(^{ ++alias; });
  std::printf("%d\n", which);
}

static void shared() {
  __block size_t total = 1, spare;
  __block std::string text("a"), list{'b', 'c'};
  __block Action again = ^{
    if (++total < 3) again();
  };
  again();
  again = nullptr;
  run(^{ run(^{ text += list, spare = total; }); });
  std::printf("%zu %s\n", spare, text.c_str());
}

int main() {
  Action counter;
  {
    Button *button = new Button("button");
    button->onClick();
    button->listen();
    button->onClick();
    counter = button->counter();
  }
  counter();
  counter = nullptr;
  Meter meter;
  std::printf("%d\n", meter.read());
  run();
  positions(0);
  shared();
}
