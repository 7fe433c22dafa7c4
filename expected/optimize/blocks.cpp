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
  return objc_autoreleaseReturnValue(arc::heapBlock([object = arc::adopt(objc_retain(object))] {
    show("returned", object);
  }));
}

Task capturesMoved() {
  id object = make("moved");
  auto result = arc::heapBlock([object = arc::adopt(arc::take(object))] {
    show("moved", object);
  });
  objc_release(object);
  return objc_autoreleaseReturnValue(result);
}

// Testing a block and passing it on leave it where it is.
bool isSet(Task task) { return task; }
bool areSet(Task first, Task second) { return first != nullptr && isSet(second); }

void appended(std::vector<arc::Strong<Task>> &tasks, id object) {
  objc_retain(object);
  ARC_GUARD(objectGuard, objc_release(object));
  tasks.push_back(arc::adopt(arc::heapBlock([object = arc::adopt(objc_retain(object))] {
    show("appended", object);
  })));
  objc_release(object); objectGuard.dismiss();
}

// The rest keep their copy on the stack.

void keep(Task task) {
  objc_retain(task);
  objc_storeStrong(&kept, arc::adopt(objc_retainBlock(task)));
  objc_release(task);
}

// It holds nothing there, unless the block needs a strong variable of its own.
void passed(id object, id referred) {
  objc_retain(object);
  objc_retain(referred);
  arc::BlockFrame literal;
  keep(literal.block(new (literal) auto([object = arc::captured(object), referred = arc::adopt(objc_retain(referred))] {
    arc::Plain<std::remove_const_t<__typeof__(object)>> copy = object;
    arc::Strong<id> const &reference = referred;
    std::printf("%s %s\n", nameOf(copy), nameOf(reference));
  })));
  literal.destroy();
  objc_release(referred);
  objc_release(object);
}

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

struct DropsOwner {
  DropsOwner() = default;
  DropsOwner(const DropsOwner &) { objc_storeStrong(&owner, nullptr); }
};

// Copying a block runs its captures' constructors.
void copies(Task task, id object) {
  objc_retain(task);
  ARC_GUARD(taskGuard, objc_release(task));
  objc_retain(object);
  ARC_GUARD(objectGuard, objc_release(object));
  Task copy = objc_retainBlock(task);
  ARC_GUARD(copyGuard, objc_release(copy));
  show("after the copy", object);
  objc_release(copy); copyGuard.dismiss();
  objc_release(object); objectGuard.dismiss();
  objc_release(task); taskGuard.dismiss();
}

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
  arc::temporary(objc_retainAutoreleasedReturnValue(capturesMoved()))();
  std::printf("%d %d\n", areSet(kept, kept), areSet(kept, nullptr));
  std::vector<arc::Strong<Task>> tasks;
  appended(tasks, arc::temporary(make("appended")));
  tasks[0]();
  id twice = make("passed");
  passed(twice, twice);
  kept();
  variableChanges();
  copiesShow();
  objc_storeStrong(&owner, arc::adopt(new Leaving("this")));
  static_cast<Leaving *>(owner)->leave();
  DropsOwner drops;
  arc::BlockFrame literal;
  Task onStack = literal.block(new (literal) auto([drops] {
    (void)drops;
  }));
  objc_storeStrong(&owner, arc::adopt(new Probe("dropped by a copy")));
  copies(onStack, owner);
  objc_release(twice);
}
