// RUN: %diagnoses --exceptions=sjlj -- -fno-exceptions
// A jump carries only objects, and must not skip a destructor.
#include "probe.h"

void values(bool fails) {
  try {
    throw 1; // expect: arc-unsupported {only a managed object}
  } catch (int) { // expect: arc-unsupported {can never run}
  }
  say(fails ? throw make("error") : "fine"); // expect: arc-unsupported {use 'if'}
}

void mayThrow();

template <class Lock> void locked() {
  if (Lock lock{"lock"}; true) // note: {has a destructor}
    mayThrow();                // expect: arc-unsupported {skip the destructor of 'lock'}
}
template void locked<Scope>();

struct Guarded {
  Guarded() try { // expect: arc-unsupported {function-try-block}
    say("body");
  } catch (id) {
  }
};

// Steps that are not written count too.
int failing() { throw make("error"); }
void takesDefault(int = failing()) noexcept {}
struct FailingRange {
  int *begin() const { throw make("error"); }
  int *end() const noexcept { return nullptr; }
};
void tidy(int *) noexcept;

void unwritten(const FailingRange &range) {
  Scope scope("scope"); // note: {has a destructor}
  takesDefault();       // expect: arc-unsupported {skip the destructor of 'scope'}
  for (int item : range) (void)item; // expect: arc-unsupported {skip the destructor of 'scope'}
}

void skipsCleanup() {
  __attribute__((cleanup(tidy))) int value = 0; // note: {has a destructor}
  mayThrow();                                   // expect: arc-unsupported {'value'}
}
