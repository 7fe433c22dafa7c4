#define ARC_REWRITTEN // by arc-rewrite
// RUN: %golden -O
// RUN: %behaves
// A block that goes straight to the heap needs no copy on the stack, unless that copy keeps something alive.
#include "probe.h"

#include <vector>

using Task = arc::Block<void()>;
Task kept;

void stored(id object, int number) {
  objc_retain(object);
  objc_storeStrong(&kept, arc::adopt(arc::heapBlock([object = arc::adopt(objc_retain(object)), number] {
    std::printf("%s %d\n", nameOf(object), number);
  })));
  objc_release(object);
}

Task returned(id object) {
  objc_retain(object);
  auto result = arc::heapBlock([object = arc::adopt(objc_retain(object))] {
    show("returned", object);
  });
  objc_release(object);
  return objc_autoreleaseReturnValue(result);
}

void appended(std::vector<arc::Strong<Task>> &tasks, id object) {
  objc_retain(object);
  ARC_GUARD(objectGuard, objc_release(object));
  tasks.push_back(arc::adopt(arc::heapBlock([object = arc::adopt(objc_retain(object))] {
    show("appended", object);
  })));
  objc_release(object); objectGuard.dismiss();
}

// The rest keep their copy on the stack.

void variableChanges() {
  id object = make("captured");
  ARC_GUARD(objectGuard, objc_release(object));
  arc::BlockFrame literal;
  objc_storeStrong(&kept, arc::adopt(objc_retainBlock(literal.block(new (literal) auto([object = arc::adopt(objc_retain(object))] {
    show("changed", object);
  })))));
  objc_storeStrong(&object, nullptr);
  objc_storeStrong(&kept, nullptr);
  say("still alive");
  literal.destroy();
  objc_release(object); objectGuard.dismiss();
}

struct Loud {
  Loud() = default;
  Loud(const Loud &) { say("copy"); }
};

void copiesShow() {
  Loud loud;
  arc::BlockFrame literal;
  objc_storeStrong(&kept, arc::adopt(objc_retainBlock(literal.block(new (literal) auto([loud] {
    (void)loud;
  })))));
}

Probe *owner;

struct Leaving : Probe {
  using Probe::Probe;
  void leave() {
    arc::BlockFrame literal;
    objc_storeStrong(&kept, arc::adopt(objc_retainBlock(literal.block(new (literal) auto([this, self = arc::adopt(objc_retain(this))] {
      say(name);
    })))));
    objc_storeStrong(&owner, nullptr);
    objc_storeStrong(&kept, nullptr);
    say("still alive");
    literal.destroy();
  }
};

int main() {
  stored(arc::temporary(make("stored")), 1);
  kept();
  arc::temporary(objc_retainAutoreleasedReturnValue(returned(arc::temporary(make("returned")))))();
  std::vector<arc::Strong<Task>> tasks;
  appended(tasks, arc::temporary(make("appended")));
  tasks[0]();
  variableChanges();
  copiesShow();
  objc_storeStrong(&owner, arc::adopt(new Leaving("this")));
  static_cast<Leaving *>(owner)->leave();
}
