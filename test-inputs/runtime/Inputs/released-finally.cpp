#define ARC_REWRITTEN // by arc-rewrite
// A finally body runs once on every way out of the try and its handlers, and may itself jump or throw.
#include "probe.h"

static id leave(int how) {
  for (int round = 0; round < 1; ++round) {
    {
      arc::Finally finally;
      arc::Pending<arc::Strong<id>> pending;
      try {
        try {
          id local = make("in try");
          ARC_GUARD(localGuard, objc_release(local));
          if (how == 1) {
            pending.set([&]() -> arc::Strong<id> { return arc::adopt(make("result")); });
            objc_release(local); localGuard.dismiss();
            finally.exit = 1;
            goto runFinally;
          }
          if (how == 2) {
            objc_release(local); localGuard.dismiss();
            finally.exit = 2;
            goto runFinally;
          }
          if (how == 3) {
            objc_release(local); localGuard.dismiss();
            finally.exit = 3;
            goto runFinally;
          }
          if (how == 4) throw 4;
          if (how == 5) throw "five";
          objc_release(local); localGuard.dismiss();
        } catch (int) {
          say("handled");
        } catch (...) {
          say("rethrowing");
          throw;
        }
      } catch (...) {
        finally.capture();
      }
      runFinally:
      /* __finally */ {
        say("finally");
      }
      finally.rethrow();
      if (finally.exit == 1) return objc_autoreleaseReturnValue(pending.take().detach());
      if (finally.exit == 2) break;
      if (finally.exit == 3) continue;
    }
    say("after");
  }
  return nullptr;
}

static int overridden() {
  {
    arc::Finally finally;
    arc::Pending<int> pending;
    try {
      {
        arc::Finally finally2;
        try {
          throw 1;
        } catch (...) {
          finally2.capture();
        }
        /* __finally */ {
          pending.set([&]() -> int { return 2; });
          finally.exit = 1;
          goto runFinally;
        }
      }
    } catch (...) {
      finally.capture();
    }
    runFinally:
    /* __finally */ {
      say("outer finally");
    }
    finally.rethrow();
    return pending.take();
  }
}

static int readBeforeFinally() {
  int value = 1;
  {
    arc::Finally finally;
    arc::Pending<int> pending;
    try {
      pending.set([&]() -> int { return value; });
      finally.exit = 1;
      goto runFinally;
    } catch (...) {
      finally.capture();
    }
    runFinally:
    /* @finally */ {
      value = 2;
    }
    finally.rethrow();
    return pending.take();
  }
}

int main() {
  /* @autoreleasepool */ {
    void *pool = objc_autoreleasePoolPush();
    for (int how = 0; how < 6; ++how) {
      std::printf("-- %d\n", how);
      try {
        show("got", arc::temporary(objc_retainAutoreleasedReturnValue(leave(how))));
      } catch (const char *text) {
        say(text);
      }
    }
    std::printf("%d\n", overridden());
    std::printf("%d\n", readBeforeFinally());
    try {
      {
        arc::Finally finally;
        try { throw 1; } catch (...) {
          finally.capture();
        }
        /* __finally */ { throw 2; }
      }
    } catch (int which) {
      std::printf("replaced by %d\n", which);
    }
    objc_autoreleasePoolPop(pool);
  }
}
