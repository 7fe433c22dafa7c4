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
  auto heapBlock = arc::heapBlock([object = arc::adopt(objc_retain(object)), number] {
    std::printf("%s %d\n", nameOf(object), number);
  });
  objc_storeStrong(&kept, arc::adopt(heapBlock));
  objc_release(object);
}

Task returned(id object) {
  auto result = arc::heapBlock([object = arc::adopt(objc_retain(object))] {
    show("returned", object);
  });
  return objc_autoreleaseReturnValue(result);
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
  auto heapBlock = arc::heapBlock([object = arc::adopt(objc_retain(object))] {
    show("appended", object);
  });
  tasks.push_back(arc::adopt(heapBlock));
  objc_release(objectGuard.take(object));
}

// The rest keep their copy on the stack.

void keep(Task task) {
  objc_retain(task);
  auto block = objc_retainBlock(task);
  objc_storeStrong(&kept, arc::adopt(block));
  objc_release(task);
}

// It holds nothing there, unless the block needs a strong variable of its own.
void passed(id object, id referred) {
  objc_retain(object);
  objc_retain(referred);
  arc::StackBlock block{[object = arc::captured(object), referred = arc::adopt(objc_retain(referred))] {
    arc::Plain<std::remove_const_t<__typeof__(object)>> copy = object;
    arc::Strong<id> const &reference = referred;
    std::printf("%s %s\n", nameOf(copy), nameOf(reference));
  }};
  keep(block.get());
  block.destroy();
  objc_release(referred);
  objc_release(object);
}

void variableChanges() {
  id object = make("captured");
  ARC_GUARD(objectGuard, objc_release(object));
  arc::StackBlock block{[object = arc::adopt(objc_retain(object))] {
    show("changed", object);
  }};
  auto heapBlock = objc_retainBlock(block.get());
  objc_storeStrong(&kept, arc::adopt(heapBlock));
  objc_storeStrong(&object, nullptr);
  objc_storeStrong(&kept, nullptr);
  say("still alive");
  block.destroy();
  objc_release(objectGuard.take(object));
}

struct Loud {
  Loud() = default;
  Loud(const Loud &) { say("copy"); }
};

void copiesShow() {
  Loud loud;
  arc::StackBlock block{[loud] {
    (void)loud;
  }};
  auto heapBlock = objc_retainBlock(block.get());
  objc_storeStrong(&kept, arc::adopt(heapBlock));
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
  objc_release(copyGuard.take(copy));
  objc_release(objectGuard.take(object));
  objc_release(taskGuard.take(task));
}

struct Leaving : Probe {
  using Probe::Probe;
  void leave() {
    arc::StackBlock block{[this, self = arc::adopt(objc_retain(this))] {
      say(name);
    }};
    auto heapBlock = objc_retainBlock(block.get());
    objc_storeStrong(&kept, arc::adopt(heapBlock));
    objc_storeStrong(&owner, nullptr);
    objc_storeStrong(&kept, nullptr);
    say("still alive");
    block.destroy();
  }
};

int main() {
  stored(arc::temporary(make("stored")), 1);
  kept();
  auto object = make("returned");
  auto block = objc_retainAutoreleasedReturnValue(returned(object));
  block();
  objc_release(block);
  objc_release(object);
  auto block2 = objc_retainAutoreleasedReturnValue(capturesMoved());
  block2();
  objc_release(block2);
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
  arc::StackBlock block3{[drops] {
    (void)drops;
  }};
  Task onStack = block3.get();
  objc_storeStrong(&owner, arc::adopt(new Probe("dropped by a copy")));
  copies(onStack, owner);
  objc_release(twice);
}
