#define ARC_REWRITTEN // by arc-rewrite
// RUN: %golden
// A temporary lives to the end of its full-expression, and exists only on the branch that made it.
#include "probe.h"

static bool isSet(id object) {
  objc_retain(object);
  auto result = object != nullptr;
  objc_release(object);
  return result;
}

int main() {
  objc_release(make("discarded +1"));
  auto object = objc_retainAutoreleasedReturnValue(vend("discarded +0"));
  objc_release(object);
  (void)objc_release(make("cast to void"));
  show("argument", arc::temporary(make("t1")));
  auto object2 = objc_retainAutoreleasedReturnValue(vend("t2"));
  (show("left", object2), show("right", arc::temporary(objc_retainAutoreleasedReturnValue(vend("t3")))),
      say("same full-expression"));
  objc_release(object2);
  (Scope("s1"), show("between", arc::temporary(make("t4"))), Scope("s2"), say("mixed with C++ temporaries"));
  for (int i = 0; i < 2; ++i) {
    id kept = make("kept");
    id chosen = objc_retain(i ? arc::temporary(make("fresh")).get() : kept);
    show("chosen", chosen);
    bool both = i && isSet(arc::temporary(objc_retainAutoreleasedReturnValue(vend("and")))),
        either = i || isSet(arc::temporary(objc_retainAutoreleasedReturnValue(vend("or"))));
    std::printf("%d %d\n", both, either);
    objc_release(chosen);
    objc_release(kept);
  }
  if (isSet(arc::temporary(make("condition")))) say("body");
  int rounds = 0;
  while (isSet(arc::temporary(objc_retainAutoreleasedReturnValue(vend("loop condition")))) && rounds++ < 2)
    say("round");
  std::printf("%zu\n", sizeof(make("never evaluated")));
  const arc::Strong<id> &extended = arc::adopt(make("extended"));
  show("reference", extended);
}
