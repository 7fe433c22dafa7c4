// RUN: %golden
// A release that is written after a rethrow never runs. The guard is what runs it here.
#include "probe.h"

static void relay() {
  id resource = make("resource");
  try {
    throw make("exception");
  } catch (id) {
    show("rethrowing with", resource);
    throw;
  }
}

int main() {
  try {
    relay();
  } catch (id exception) {
    show("caught", exception);
  }
}
