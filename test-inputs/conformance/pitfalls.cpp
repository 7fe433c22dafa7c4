// RUN: %behaves
// Shapes that compilers and rewriters have got wrong before.
#include "probe.h"

struct Handle { id object; };
struct Owner {
  Handle held{make("held")};
  Handle handle() const { return held; }
};

typedef id Plain, Several[2];
typedef id __weak Weak, AlsoWeak;

#define DECLARE_THEN_SAY(variable) variable = make(#variable); say("declared")

static id resultAndError(id *error) {
  *error = make("error");
  return make("result");
}

int main(int count, char **) {
  __autoreleasepool {
    id conditional = count ? make("conditional") : nullptr;
    Owner owner;
    owner.handle();
    show("after a discarded copy", owner.handle().object);

    Plain left = make("left"), right = make("right");
    for (int i = 0; i < 5; ++i) {
      id spare = left;
      left = right;
      right = spare;
    }
    AlsoWeak watcher = left;
    left = nullptr;
    show("swapped", right);
    show("watcher", watcher);

    id error;
    id result = resultAndError(&error);
    show("error", error);
    id DECLARE_THEN_SAY(halfInMacro);
  }
}
