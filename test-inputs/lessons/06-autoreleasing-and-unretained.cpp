// RUN: %golden
// The pool owns the value of an `__autoreleasing` variable. Nothing owns that of an `__unsafe_unretained` one.
#include "probe.h"

int main() {
  __autoreleasepool {
    {
      id __autoreleasing guest = make("guest");
      show("in scope", guest);
    }
    say("out of scope, but the pool has not ended");
  }

  id owner = make("owned");
  id __weak weak = owner;
  id __unsafe_unretained raw = owner;
  owner = nullptr;
  show("the weak variable", weak);
  // Using the object now would be a use after free.
  say(raw ? "the unretained one dangles" : "the unretained one is null");
}
