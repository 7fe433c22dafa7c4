// RUN: %golden
// A value gets a name and a statement of its own only where no order and no death changes.
#include "probe.h"

#include <map>

struct URLNode : Probe {
  using Probe::Probe;
  URLNode *next = nullptr;
  URLNode *__weak owner = nullptr;
};
struct Loud {
  ~Loud() { say("loud ends"); }
};

static URLNode *current;
static int counter;

static URLNode *fresh(const char *name) { return new URLNode(name); }
static URLNode *withLoud(const Loud &) { return new URLNode("with loud"); }
static URLNode *replaceCurrent() {
  ++counter;
  current = new URLNode("second");
  return new URLNode("stored");
}
static int both(id first, id second) {
  show("first", first);
  show("second", second);
  return 1;
}
static void fail(id) { throw 1; }
static int failingKey() { throw 2; }
static bool attempt(bool fails, id __autoreleasing *error) {
  if (fails) *error = make("error");
  return !fails;
}
static id create(id __autoreleasing *error) {
  *error = make("warning");
  return make("created");
}

static int leave() {
  both(fresh("a"), fresh("b")); // They die in reverse.
  int sum = both(fresh("c") /* moves along */, nullptr) + 1;
  return sum + both(fresh("d"), nullptr);
}

static void stay(bool yes) {
  [[maybe_unused]] int size = both(fresh(sizeof size > 1 ? "its own size" : ""), nullptr);
  show("its argument must outlive the call", withLoud(Loud()));
  (void)(yes && both(fresh("conditional"), nullptr));
  say("before"), show("after", fresh("late"));
  for (int round = 0; round < both(fresh("each round"), nullptr); ++round) say("round");
}

static void stores() {
  current = new URLNode("first");
  current->next = replaceCurrent();
  show("in the second", current->next);
  current->next->owner = current;
  show("owner", current->next->owner);
  if (counter > 0 && (current->next = replaceCurrent())) show("nested", current->next);
  URLNode *read = current->next;
  (read = nullptr, current)->next = read;
  show("read before the target", current->next);
  current = nullptr;
}

static void unwind() {
  std::map<int, id> table;
  try {
    fail(fresh("thrown past"));
  } catch (int) {
    say("caught");
  }
  try {
    table[failingKey()] = fresh("never stored");
  } catch (int) {
    say("caught");
  }
}

static void jumps(int which) {
  switch (which) {
  case 0:
    show("zero", fresh("in a case"));
    break;
  default:
    show("other", fresh("in the last case"));
  }
  if (which) show("unbraced", fresh("in a branch"));
}

static bool writeBacks() {
  id error = nullptr;
  if (!attempt(true, &error)) show("failed", error);
  id made = create(&error);
  show("made", made);
  create(&error);
  return attempt(false, &error);
}

int main() {
  leave();
  stay(true);
  stores();
  unwind();
  jumps(0);
  jumps(1);
  __autoreleasepool {
    writeBacks();
  }
}
