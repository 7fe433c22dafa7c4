// Entering a try, and throwing through frames that each own an object. It is built once for each exception model.
#include "bench.h"

#include <arc/arc.h>

struct Failure : arc::Object {};

/// Volatile, so that neither the rewriter nor the compiler knows whether a call throws.
volatile bool fails = false;

[[gnu::noinline]] void descend(int frames, Failure *failure) {
  if (frames > 1)
    descend(frames - 1, failure);
  else if (fails)
    throw failure;
}

template <int frames, bool throws> struct Setting {
  Setting() { fails = throws; }
  Failure *failure = new Failure;
};

struct Call : Setting<1, false> {
  long run() {
    descend(1, failure);
    return 0;
  }
};
BENCH_CASE("call/alone", Call);

long attempt(int frames, Failure *__unsafe_unretained failure) {
  try {
    descend(frames, failure);
  } catch (Failure *) {
    return 1;
  }
  return 0;
}

template <int frames, bool throws> struct Try : Setting<frames, throws> {
  long run() { return attempt(frames, this->failure); }
};
BENCH_CASE("call/in-try", Try<1, false>);
BENCH_CASE("throw-1/arc", Try<1, true>);
BENCH_CASE("throw-10/arc", Try<10, true>);
