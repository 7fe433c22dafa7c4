// RUN: %golden
// An exception owns its object, so it survives a drained pool. In Inputs/manual-throw.h it does not.
#include "Inputs/manual-throw.h"

static void throwWithArc() {
  void *pool = beginPool();
  try {
    throw pooled("exception");
  } __finally {
    endPool(pool);
  }
}

int main() {
  try {
    throwWithArc();
  } catch (id exception) {
    show("caught alive", exception);
  }
  catchByHand();
}
