// RUN: %golden
// A temporary lives to the end of its full-expression, and exists only on the branch that made it.
#include "probe.h"

static bool isSet(id object) { return object != nullptr; }

int main() {
  make("discarded +1");
  vend("discarded +0");
  (void)make("cast to void");
  show("argument", make("t1"));
  (show("left", vend("t2")), show("right", vend("t3")), say("same full-expression"));
  (Scope("s1"), show("between", make("t4")), Scope("s2"), say("mixed with C++ temporaries"));
  for (int i = 0; i < 2; ++i) {
    id kept = make("kept");
    id chosen = i ? make("fresh") : kept;
    show("chosen", chosen);
    bool both = i && isSet(vend("and")), either = i || isSet(vend("or"));
    std::printf("%d %d\n", both, either);
  }
  if (isSet(make("condition"))) say("body");
  int rounds = 0;
  while (isSet(vend("loop condition")) && rounds++ < 2) say("round");
  std::printf("%zu\n", sizeof(make("never evaluated")));
  const id __strong &extended = make("extended");
  show("reference", extended);
}
