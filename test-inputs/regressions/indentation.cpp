// RUN: %behaves
// A comment that the rewriter puts before a statement must not line it up with the body of the `if` above.
#include "probe.h"

#define HOLD(name) do { id held = make(name); show("holds", held); } while (0)

int main(int count, char **) {
  if (count) say("x");
  HOLD("first");
  if (count + 10 == 1000) return 1;
  __autoreleasepool { pooled("second"); }
  if (count + 10 == 1000) show("never",
                               nullptr);

  __autoreleasepool { pooled("third"); }
}
