// RUN: %behaves
// No statement may seem to belong to the `if` above it: not behind a comment of ours, and not out of a nested macro.
#include "probe.h"

#define HOLD(name) do { id held = make(name); show("holds", held); } while (0)
#define QUOTED(...) say(#__VA_ARGS__[0] ? "quoted" : ""); __VA_ARGS__

int main(int count, char **) {
  if (count) say("x");
  HOLD("first");
  if (count + 10 == 1000) return 1;
  __autoreleasepool { pooled("second"); }
  if (count + 10 == 1000) show("never",
                               nullptr);

  __autoreleasepool { pooled("third"); }
  QUOTED({
    if (count) say("y");
    HOLD("fourth");
  })
}
