// RUN: %behaves
// Rewritten and manual code call each other, and agree on ownership through method names.
#include "probe.h"

#include "Inputs/manual.h"

static id produce() { return make("cached"); }

int main() {
  __autoreleasepool {
    Manual::newThing();
    Manual::_copy_thing();
    Manual::mutableCopy();
    Manual::newsItem();
    { id borrowed = Manual::newBorrowed(); }

    // The manual side relies on the pool, so a later call must not claim that reference.
    Manual::remember(produce);
    { id got = Manual::recall(); }
    id (*indirect)() = Manual::recall;
    { id got = indirect(); }
    show("still cached", Manual::recall());
    say("pool ends");
  }
}
