// RUN: %behaves
// The variable of a `for` loop's condition lives through the increment, whatever its type.
#include "probe.h"

static id next(int round) { return round < 3 ? make(round == 0 ? "a" : round == 1 ? "b" : "c") : nullptr; }
static int countdown(int round) { return 2 - round; }

template <class T> void written(T (*source)(int)) {
  int round = 0;
  for (; T item = source(round); ++round, (void)item, say("step")) say("body");
}

template <class T> void jumps(T (*source)(int)) {
  for (int round = 0; auto item = source(round); ++round, show("step", item)) {
    id local = make("local");
    if (round == 0) continue;
    if (round == 2) break;
    show("body", local);
  }
}

struct Holder {
  id object;
  explicit operator bool() const { return object != nullptr; }
};

int main() {
  written(next);
  written(countdown);
  jumps(next);
  int round = 1;
  if (round)
    for (; Holder holder{next(round)}; ++round, show("held", holder.object))
      say("body");
  else
    say("never");
}
