#define ARC_REWRITTEN // by arc-rewrite
// RUN: %golden
// An exception owns its object, so it survives a drained pool. In Inputs/manual-throw.h it does not.
#include "Inputs/manual-throw.h"

static void throwWithArc() {
  void *pool = beginPool();
  {
    arc::Finally finally;
    try {
      arc::throwObject(objc_retainAutoreleasedReturnValue(pooled("exception")));
    } catch (...) {
      finally.capture();
    }
    /* __finally */ {
      endPool(pool);
    }
    finally.rethrow();
    __builtin_unreachable();
  }
}

int main() {
  try {
    throwWithArc();
  } catch (id exception) {
    objc_retain(exception);
    show("caught alive", exception);
    objc_release(exception);
  }
  catchByHand();
}
