#define ARC_REWRITTEN // by arc-rewrite
// RUN: %golden
// A finally body runs once on every way out of the try and its handlers, and may itself jump or throw.
#include "probe.h"

static id leave(int how) {
  for (int round = 0; round < 1; ++round) {
    {
      arc::Finally finally;
      arc::Pending<arc::Strong<id>> pending;
      enum class Leaving { normally, byReturn, byBreak, byContinue };
      auto leaving = Leaving::normally;
      try {
        try {
          id local = make("in try");
          ARC_GUARD(localGuard, objc_release(local));
          if (how == 1) {
            pending.keep(arc::adopt(make("result")));
            objc_release(localGuard.take(local));
            leaving = Leaving::byReturn;
            goto runFinally;
          }
          if (how == 2) {
            objc_release(localGuard.take(local));
            leaving = Leaving::byBreak;
            goto runFinally;
          }
          if (how == 3) {
            objc_release(localGuard.take(local));
            leaving = Leaving::byContinue;
            goto runFinally;
          }
          if (how == 4) throw 4;
          if (how == 5) throw "five";
          objc_release(localGuard.take(local));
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
      if (leaving == Leaving::byReturn) return objc_autoreleaseReturnValue(pending.take().detach());
      if (leaving == Leaving::byBreak) break;
      if (leaving == Leaving::byContinue) continue;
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
          pending.keep(2);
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
      pending.keep(value);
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
        auto object = objc_retainAutoreleasedReturnValue(leave(how));
        ARC_GUARD(objectGuard, objc_release(object));
        show("got", object);
        objc_release(objectGuard.take(object));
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
