// RUN: %diagnoses
// What no one form can serve.
#include "probe.h"

#include "Inputs/refused.h"

struct Plus {};
id operator+(id left, Plus) { return left; }
template <class... T> id sum(id first, T... more) { return (first + ... + more); } // expect: arc-unsupported {folded}

template <class T> T braced(T value) { return {value}; } // expect: arc-unsupported {braces}

struct Lender {
  id get() { return vend("lent"); }
};
struct Giver {
  ARC_RETURNS_RETAINED id get() { return make("given"); }
};
template <class T> void take(T source) { source.get(); } // expect: arc-convention-mismatch {+1 in one instance}

int main() {
  sum(make("a"), Plus());
  braced(make("b"));
  take(Lender());
  take(Giver());
  counted(1);
  counted(make("c"));
}
