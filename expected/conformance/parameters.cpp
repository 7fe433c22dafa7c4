#define ARC_REWRITTEN // by arc-rewrite
// RUN: %golden
// A callee keeps its parameters alive, and takes over those marked as consumed.
#include "probe.h"

static id global;

static void dropsOwner(id object) {
  objc_retain(object);
  ARC_GUARD(objectGuard, objc_release(object));
  objc_storeStrong(&global, nullptr);
  show("still alive", object);
  objc_release(objectGuard.take(object));
}

static void reassigns(id object) {
  objc_retain(object);
  ARC_GUARD(objectGuard, objc_release(object));
  objc_storeStrong(&object, arc::adopt(make("replacement")));
  show("inside", object);
  objc_release(objectGuard.take(object));
}

static void consumes(ARC_CONSUMED id object) {
  ARC_GUARD(objectGuard, objc_release(object));
  show("consumed", object);
  objc_release(objectGuard.take(object));
}
static void consumesUnnamed(ARC_CONSUMED id unnamed) {
  ARC_GUARD(unnamedGuard, objc_release(unnamed));
  say("ignored");
  objc_release(unnamedGuard.take(unnamed));
}
static void defaulted(id object = arc::temporary(make("default")).get()) {
  objc_retain(object);
  ARC_GUARD(objectGuard, objc_release(object));
  show("defaulted", object);
  objc_release(objectGuard.take(object));
}
static void byReference(arc::Strong<id> &slot) { objc_storeStrong(&slot, arc::adopt(make("through reference"))); }
static void byPointer(arc::Strong<id> *slot) {
  auto object = make("through pointer");
  objc_storeStrong(slot, arc::adopt(object));
}
static void byConstReference(const arc::Strong<id> &object) { show("const reference", object); }

int main() {
  objc_storeStrong(&global, arc::adopt(make("global")));
  dropsOwner(global);
  id mine = make("mine");
  reassigns(mine);
  consumes(objc_retain(mine));
  show("after", mine);
  (consumes(make("given away")), say("gone before the statement ends"));
  (consumes(objc_retain(mine ? arc::temporary(make("through ?:")).get() : nullptr)), say("a temporary still holds it"));
  consumesUnnamed(objc_retainAutoreleasedReturnValue(vend("unnamed")));
  defaulted();
  byReference(arc::asStrong(mine));
  byPointer(&arc::asStrong(mine));
  byConstReference(arc::asStrong(mine));
  byConstReference(arc::adopt(make("temporary")));
  objc_release(mine);
}
