#define ARC_REWRITTEN // by arc-rewrite
// RUN: %golden
// Every way out of a scope releases what the scope owns, interleaved with C++ destructors.
#include "probe.h"

static void leave(int how) {
  id outer = make("outer");
  ARC_GUARD(outerGuard, objc_release(outer));
  for (arc::Strong<id> counter = arc::adopt(make("for-init")); counter; objc_storeStrong(&counter, nullptr)) {
    Scope loop("loop");
    id inner = make("inner");
    ARC_GUARD(innerGuard, objc_release(inner));
    if (how == 0) {
      objc_release(innerGuard.take(inner));
      return;
    }
    if (how == 1) {
      objc_release(innerGuard.take(inner));
      break;
    }
    if (how == 2) {
      objc_release(innerGuard.take(inner));
      continue;
    }
    switch (arc::Strong<id> selector = arc::adopt(make("switch-init")); how) {
    case 3: {
      id inCase = make("case");
      objc_release(inCase);
      break;
    }
    case 4: {
      id inCase = make("case");
      objc_release(inCase);
      goto out;
    }
    }
    say("end of body");
    objc_release(innerGuard.take(inner));
  }
  say("after loop");
out:
  say("out");
  objc_release(outerGuard.take(outer));
}

static void jumpBack() {
  int rounds = 0;
again:
  id object = make("again");
  ARC_GUARD(objectGuard, objc_release(object));
  if (++rounds < 3) {
    objc_release(objectGuard.take(object));
    goto again;
  }
  say("stopped");
  objc_release(objectGuard.take(object));
}

static void withoutBraces(bool yes) {
  if (arc::Strong<id> tested = arc::adopt(objc_retain(yes ? arc::temporary(make("tested")).get() : nullptr)))
    show("then", tested);
  else show("else", tested);
  if (yes) {
    id only = make("only statement");
    objc_release(only);
  }
  int rounds = 0;
  while (arc::Strong<id> each = arc::adopt(objc_retain(rounds++ < 2 ? arc::temporary(make("each")).get() : nullptr)))
    if (rounds == 1) continue;
    else show("while", each);
  do {
    id once = make("do");
    objc_release(once);
  }
  while (false);
  say("end");
}

static void shadowed(bool early) {
  id object = make("hidden");
  ARC_GUARD(objectGuard, objc_release(object));
  {
    id object = make("hiding");
    ARC_GUARD(objectGuard2, objc_release(object));
    {
      int object = 0;
      if (early) return;
      std::printf("%d\n", object);
    }
    objc_release(objectGuard2.take(object));
  }
  objc_release(objectGuard.take(object));
}

int main() {
  for (int how = 0; how < 5; ++how) {
    std::printf("-- %d\n", how);
    leave(how);
  }
  jumpBack();
  withoutBraces(true);
  withoutBraces(false);
  shadowed(true);
  shadowed(false);
}
