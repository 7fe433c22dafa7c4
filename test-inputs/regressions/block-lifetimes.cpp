// RUN: %behaves
// A block literal in a statement's header ends where Clang ends it.
#include "probe.h"

#define AS_IS(...) __VA_ARGS__

typedef bool (^Test)(void);
static bool run(Test test) { return test(); }

static void inIncrement() {
  int round = 0;
  for (id cursor = make("first"); show("test", cursor), round++ < 2; cursor = ^{ return cursor ? make("next") : cursor; }())
    say("body");
  for (id cursor = make("untested");; cursor = ^{ return cursor ? make("later") : cursor; }()) {
    show("body", cursor);
    if (++round > 4) break;
  }
}

static void inCondition() {
  id object = make("captured by the condition");
  while (say("test"), run(^{ return object != nullptr; })) object = nullptr;
  object = make("captured by the variable");
  while (bool goesOn = (say("test"), run(^{ return object != nullptr; }))) object = goesOn ? nullptr : object;
}

static void afterInitStatement() {
  id object = make("captured");
  if (id variable = make("variable"); run(^{ return object != nullptr; })) {
    show("body", variable);
    object = nullptr;
  }
}

static void wholeMacro() {
  id object = make("in a macro");
  Test test = AS_IS(^{ return object != nullptr; });
  object = nullptr;
  say(test() ? "held" : "lost");
}

int main() {
  inIncrement();
  inCondition();
  afterInitStatement();
  wholeMacro();
}
