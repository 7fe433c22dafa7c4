// RUN: %golden
// A callee keeps its parameters alive, and takes over those marked as consumed.
#include "probe.h"

static id global;

static void dropsOwner(id object) {
  global = nullptr;
  show("still alive", object);
}

static void reassigns(id object) {
  object = make("replacement");
  show("inside", object);
}

static void consumes(ARC_CONSUMED id object) { show("consumed", object); }
static void consumesUnnamed(ARC_CONSUMED id) { say("ignored"); }
static void defaulted(id object = make("default")) { show("defaulted", object); }
static void byReference(id __strong &slot) { slot = make("through reference"); }
static void byPointer(id __strong *slot) { *slot = make("through pointer"); }
static void byConstReference(const id __strong &object) { show("const reference", object); }

int main() {
  global = make("global");
  dropsOwner(global);
  id mine = make("mine");
  reassigns(mine);
  consumes(mine);
  show("after", mine);
  (consumes(make("given away")), say("gone before the statement ends"));
  (consumes(mine ? make("through ?:") : nullptr), say("a temporary still holds it"));
  consumesUnnamed(vend("unnamed"));
  defaulted();
  byReference(mine);
  byPointer(&mine);
  byConstReference(mine);
  byConstReference(make("temporary"));
}
