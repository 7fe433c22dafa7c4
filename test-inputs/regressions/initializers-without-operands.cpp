// RUN: %behaves
// A parameter outlives an initialiser that drops its last other owner, even where no operand comes before that.
#include "probe.h"

static id object;

struct Drops {
  template <class... T> explicit Drops(T &&...) { object = nullptr; }
};
struct Quiet {
  Quiet() {}
};

template <class... T> struct Expands : Drops {
  explicit Expands(T... given) : Drops(given...) { say("expanded"); }
};
struct Empty : Drops {
  explicit Empty(id given) : Drops() { show("empty", given); }
};
struct Later : Quiet {
  Drops member;
  explicit Later(id given) : Quiet(), member(1.0) { show("later", given); }
};

int main() {
  object = make("a");
  Expands<id> expands(object);
  object = make("b");
  Empty empty(object);
  object = make("c");
  Later later(object);
  say("end");
}
