// RUN: %golden
// Every way out of a scope releases what the scope owns, interleaved with C++ destructors.
#include "probe.h"

static void leave(int how) {
  id outer = make("outer");
  for (id counter = make("for-init"); counter; counter = nullptr) {
    Scope loop("loop");
    id inner = make("inner");
    if (how == 0) return;
    if (how == 1) break;
    if (how == 2) continue;
    switch (id selector = make("switch-init"); how) {
    case 3: {
      id inCase = make("case");
      break;
    }
    case 4: {
      id inCase = make("case");
      goto out;
    }
    }
    say("end of body");
  }
  say("after loop");
out:
  say("out");
}

static void jumpBack() {
  int rounds = 0;
again:
  id object = make("again");
  if (++rounds < 3) goto again;
  say("stopped");
}

static void withoutBraces(bool yes) {
  if (id tested = yes ? make("tested") : nullptr) show("then", tested);
  else show("else", tested);
  if (yes) id only = make("only statement");
  int rounds = 0;
  while (id each = rounds++ < 2 ? make("each") : nullptr)
    if (rounds == 1) continue;
    else show("while", each);
  do id once = make("do");
  while (false);
  say("end");
}

static void shadowed(bool early) {
  id object = make("hidden");
  {
    id object = make("hiding");
    {
      int object = 0;
      if (early) return;
      std::printf("%d\n", object);
    }
  }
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
