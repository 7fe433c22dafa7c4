// RUN: %behaves --exceptions=sjlj -- -fno-exceptions
// A jump releases what temporaries own, although they have no destructor in the source.
#include "probe.h"
#include <initializer_list>

struct Pair {
  id object;
  void fail() const { throw make("thrown by a member"); }
};

static void fromLambda() {
  [held = make("captured")] { throw make(held ? "thrown by a lambda" : ""); }();
}

template <class T> static void fromTemplate(T value) {
  [held = make("captured in a template"), value] { throw make(held && value ? "thrown in a template" : ""); }();
}

static void fromAggregate() { Pair{make("member")}.fail(); }

static void pastReference() {
  const id &extended = make("extended");
  throw make(extended ? "thrown past a reference" : "");
}

int main() {
  for (void (*test)() : {fromLambda, +[] { fromTemplate(1); }, fromAggregate, pastReference}) {
    try {
      test();
    } catch (id thrown) {
      show("caught", thrown);
    }
  }
}
