// RUN: %behaves
// An exception releases everything on its way, but pops no pool: the enclosing pool drains it later.
#include "probe.h"

static int fail(id = nullptr) { throw 1; }

static void deep(id parameter) {
  id first = make("first");
  id __weak weak = parameter;
  Scope between("between");
  id second = make("second");
  fail(make("argument"));
}

struct HalfBuilt {
  id done = make("built member");
  int broken = fail();
  id never = make("never built");
};

static id failing() {
  fail();
  return nullptr;
}

template <class F> static void attempt(F body) {
  try {
    body();
  } catch (int) {
    id inHandler = make("handler");
    say("caught");
  }
}

int main() {
  __autoreleasepool {
    attempt([] { deep(make("parameter")); });
    attempt([] { HalfBuilt object; });
    attempt([] { id list[] = {make("element 0"), make("element 1"), failing()}; });
    id kept = make("kept");
    attempt([&] { kept = failing(); });
    attempt([] {
      __autoreleasepool {
        pooled("in the abandoned pool");
        fail();
      }
    });
    show("unchanged", kept);
    say("outer pool ends");
  }
}
