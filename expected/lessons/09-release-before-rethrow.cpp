#define ARC_REWRITTEN // by arc-rewrite
// RUN: %golden
// A release that is written after a rethrow never runs. The guard is what runs it here.
#include "probe.h"

static void relay() {
  id resource = make("resource");
  ARC_GUARD(resourceGuard, objc_release(resource));
  try {
    arc::throwObject(make("exception"));
  } catch (id) {
    show("rethrowing with", resource);
    throw;
  }
}

int main() {
  try {
    relay();
  } catch (id exception) {
    objc_retain(exception);
    show("caught", exception);
    objc_release(exception);
  }
}
