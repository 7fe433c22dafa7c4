#define ARC_REWRITTEN // by arc-rewrite
// RUN: %golden
// A value gets a name and a statement of its own only where no order and no death changes.
#include "probe.h"

#include <map>

struct URLNode : Probe {
  using Probe::Probe;
  arc::Strong<URLNode *> next = nullptr;
  arc::Weak<URLNode *> owner = nullptr;
};
struct Loud {
  ~Loud() { say("loud ends"); }
};

static URLNode *current;
static int counter;

static URLNode *fresh(const char *name) { return objc_autoreleaseReturnValue(new URLNode(name)); }
static URLNode *withLoud(const Loud &) { return objc_autoreleaseReturnValue(new URLNode("with loud")); }
static URLNode *replaceCurrent() {
  ++counter;
  objc_storeStrong(&current, arc::adopt(new URLNode("second")));
  return objc_autoreleaseReturnValue(new URLNode("stored"));
}
static int both(id first, id second) {
  objc_retain(first);
  ARC_GUARD(firstGuard, objc_release(first));
  objc_retain(second);
  ARC_GUARD(secondGuard, objc_release(second));
  show("first", first);
  show("second", second);
  objc_release(secondGuard.take(second));
  objc_release(firstGuard.take(first));
  return 1;
}
static void fail(id unnamed) {
  objc_retain(unnamed);
  ARC_GUARD(unnamedGuard, objc_release(unnamed));
  throw 1;
}
static int failingKey() { throw 2; }
static bool attempt(bool fails, id *error) {
  if (fails) *error = objc_autorelease(make("error"));
  return !fails;
}
static id create(id *error) {
  *error = objc_autorelease(make("warning"));
  return objc_autoreleaseReturnValue(make("created"));
}

static int leave() {
  auto urlNode = objc_retainAutoreleasedReturnValue(fresh("a"));
  ARC_GUARD(urlNodeGuard, objc_release(urlNode));
  auto urlNode2 = objc_retainAutoreleasedReturnValue(fresh("b"));
  ARC_GUARD(urlNode2Guard, objc_release(urlNode2));
  both(urlNode, urlNode2); // They die in reverse.
  objc_release(urlNode2Guard.take(urlNode2));
  objc_release(urlNodeGuard.take(urlNode));
  auto urlNode3 = objc_retainAutoreleasedReturnValue(fresh("c"));
  ARC_GUARD(urlNode3Guard, objc_release(urlNode3));
  int sum = both(urlNode3 /* moves along */, nullptr) + 1;
  objc_release(urlNode3Guard.take(urlNode3));
  auto urlNode4 = objc_retainAutoreleasedReturnValue(fresh("d"));
  ARC_GUARD(urlNode4Guard, objc_release(urlNode4));
  auto result = sum + both(urlNode4, nullptr);
  objc_release(urlNode4Guard.take(urlNode4));
  return result;
}

static void stay(bool yes) {
  [[maybe_unused]] int size = both(arc::temporary(objc_retainAutoreleasedReturnValue(fresh(
      sizeof size > 1 ? "its own size" : ""))),
      nullptr);
  show("its argument must outlive the call", arc::temporary(objc_retainAutoreleasedReturnValue(withLoud(Loud()))));
  (void)(yes && both(arc::temporary(objc_retainAutoreleasedReturnValue(fresh("conditional"))), nullptr));
  say("before"), show("after", arc::temporary(objc_retainAutoreleasedReturnValue(fresh("late"))));
  for (int round = 0; round < both(arc::temporary(objc_retainAutoreleasedReturnValue(fresh("each round"))), nullptr);
      ++round)
    say("round");
}

static void stores() {
  objc_storeStrong(&current, arc::adopt(new URLNode("first")));
  auto urlNode = objc_retainAutoreleasedReturnValue(replaceCurrent());
  objc_storeStrong(&current->next, arc::adopt(urlNode));
  show("in the second", current->next);
  objc_storeWeak(&current->next->owner, current);
  auto strongOwner = objc_loadWeakRetained(&current->next->owner);
  ARC_GUARD(strongOwnerGuard, objc_release(strongOwner));
  show("owner", strongOwner);
  objc_release(strongOwnerGuard.take(strongOwner));
  if (counter > 0 &&
      (objc_storeStrong(&current->next) = arc::adopt(objc_retainAutoreleasedReturnValue(replaceCurrent()))))
    show("nested", current->next);
  URLNode *read = objc_retain(current->next);
  ARC_GUARD(readGuard, objc_release(read));
  auto urlNode2 = read;
  objc_storeStrong(&(objc_storeStrong(&read, nullptr), current)->next, urlNode2);
  show("read before the target", current->next);
  objc_storeStrong(&current, nullptr);
  objc_release(readGuard.take(read));
}

static void unwind() {
  std::map<int, arc::Strong<id>> table;
  try {
    auto urlNode = objc_retainAutoreleasedReturnValue(fresh("thrown past"));
    ARC_GUARD(urlNodeGuard, objc_release(urlNode));
    fail(urlNode);
    objc_release(urlNodeGuard.take(urlNode));
  } catch (int) {
    say("caught");
  }
  try {
    auto object = objc_retainAutoreleasedReturnValue(fresh("never stored"));
    ARC_GUARD(objectGuard, objc_release(object));
    objc_storeStrong(&table[failingKey()], arc::adopt(objectGuard.take(object)));
  } catch (int) {
    say("caught");
  }
}

static void jumps(int which) {
  switch (which) {
  case 0:
    {
      auto urlNode = objc_retainAutoreleasedReturnValue(fresh("in a case"));
      ARC_GUARD(urlNodeGuard, objc_release(urlNode));
      show("zero", urlNode);
      objc_release(urlNodeGuard.take(urlNode));
    }
    break;
  default:
    auto urlNode2 = objc_retainAutoreleasedReturnValue(fresh("in the last case"));
    ARC_GUARD(urlNode2Guard, objc_release(urlNode2));
    show("other", urlNode2);
    objc_release(urlNode2Guard.take(urlNode2));
  }
  if (which) {
    auto urlNode3 = objc_retainAutoreleasedReturnValue(fresh("in a branch"));
    ARC_GUARD(urlNode3Guard, objc_release(urlNode3));
    show("unbraced", urlNode3);
    objc_release(urlNode3Guard.take(urlNode3));
  }
}

static bool writeBacks() {
  id error = nullptr;
  ARC_GUARD(errorGuard, objc_release(error));
  arc::id errorOut = error;
  auto succeeded = attempt(true, &errorOut);
  objc_storeStrong(&error, errorOut);
  if (!succeeded) show("failed", error);
  arc::id errorOut2 = error;
  id made = objc_retainAutoreleasedReturnValue(create(&errorOut2));
  ARC_GUARD(madeGuard, objc_release(made));
  objc_storeStrong(&error, errorOut2);
  show("made", made);
  arc::id errorOut3 = error;
  auto object = objc_retainAutoreleasedReturnValue(create(&errorOut3));
  objc_storeStrong(&error, errorOut3);
  objc_release(object);
  arc::id errorOut4 = error;
  auto result = attempt(false, &errorOut4);
  objc_storeStrong(&error, errorOut4);
  objc_release(madeGuard.take(made));
  objc_release(errorGuard.take(error));
  return result;
}

int main() {
  leave();
  stay(true);
  stores();
  unwind();
  jumps(0);
  jumps(1);
  /* __autoreleasepool */ {
    void *pool = objc_autoreleasePoolPush();
    writeBacks();
    objc_autoreleasePoolPop(pool);
  }
}
