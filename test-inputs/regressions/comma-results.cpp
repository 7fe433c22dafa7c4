// RUN: %behaves
// Results that follow a comma. Even before a null, what comes first runs before the function's cleanups.
#include "probe.h"

using Action = void (^)();

id typed() {
  id local = make("typed");
  return (show("alive", local), (id) nullptr);
}

id untyped() {
  id local = make("untyped");
  return show("alive", local), nullptr;
}

id notNull() {
  id local = make("not null");
  return say("first"), local;
}

static id lent(id object) { return say("first"), object; }

Action inCast() {
  id local = make("in a cast");
  return static_cast<Action>((show("alive", local), nullptr));
}

static id pastDestructor() {
  id local = make("past a destructor");
  Scope scope("scope");
  return (show("alive", local), id());
}

template <class T> void deduce(const T &first, T &second) { show("deduced", first ? first : second); }

int main() {
  show("result", typed());
  show("result", untyped());
  show("result", lent(notNull()));
  say(inCast() ? "block" : "no block");
  show("result", pastDestructor());
  id variable = make("variable");
  deduce((say("first"), (id) nullptr), variable);
}
