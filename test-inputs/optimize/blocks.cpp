// RUN: %golden -O
// RUN: %behaves
// A block that goes straight to the heap needs no copy on the stack, unless that copy keeps something alive.
#include "probe.h"

#include <vector>

using Task = void (^)();
Task kept;

void stored(id object, int number) {
  kept = ^{
    std::printf("%s %d\n", nameOf(object), number);
  };
}

Task returned(id object) {
  return ^{
    show("returned", object);
  };
}

Task capturesMoved() {
  id object = make("moved");
  return ^{
    show("moved", object);
  };
}

// Testing a block and passing it on leave it where it is.
bool isSet(Task task) { return task; }
bool areSet(Task first, Task second) { return first != nullptr && isSet(second); }

void appended(std::vector<Task> &tasks, id object) {
  tasks.push_back(^{
    show("appended", object);
  });
}

// The rest keep their copy on the stack.

void keep(Task task) { kept = task; }

// It holds nothing there, unless the block needs a strong variable of its own.
void passed(id object, id referred) {
  keep(^{
    __typeof__(object) copy = object;
    id const &reference = referred;
    std::printf("%s %s\n", nameOf(copy), nameOf(reference));
  });
}

void variableChanges() {
  id object = make("captured");
  kept = ^{
    show("changed", object);
  };
  object = nullptr;
  kept = nullptr;
  say("still alive");
}

struct Loud {
  Loud() = default;
  Loud(const Loud &) { say("copy"); }
};

void copiesShow() {
  Loud loud;
  kept = ^{
    (void)loud;
  };
}

Probe *owner;

struct DropsOwner {
  DropsOwner() = default;
  DropsOwner(const DropsOwner &) { owner = nullptr; }
};

// Copying a block runs its captures' constructors.
void copies(Task task, id object) {
  Task copy = task;
  show("after the copy", object);
}

struct Leaving : Probe {
  using Probe::Probe;
  void leave() {
    kept = ^{
      say(name);
    };
    owner = nullptr;
    kept = nullptr;
    say("still alive");
  }
};

int main() {
  stored(make("stored"), 1);
  kept();
  returned(make("returned"))();
  capturesMoved()();
  std::printf("%d %d\n", areSet(kept, kept), areSet(kept, nullptr));
  std::vector<Task> tasks;
  appended(tasks, make("appended"));
  tasks[0]();
  id twice = make("passed");
  passed(twice, twice);
  kept();
  variableChanges();
  copiesShow();
  owner = new Leaving("this");
  static_cast<Leaving *>(owner)->leave();
  DropsOwner drops;
  Task __unsafe_unretained onStack = ^{
    (void)drops;
  };
  owner = new Probe("dropped by a copy");
  copies(onStack, owner);
}
