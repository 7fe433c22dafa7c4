// RUN: %behaves
// Bridge casts move ownership to and from `void *`, as C callbacks need.
#include "probe.h"

static void peek(void *context) { show("borrowed", (__bridge id)context); }

static void finish(void *context) {
  id object = (__bridge_transfer id)context;
  show("taken back", object);
}

int main() {
  void *context;
  {
    id object = make("context");
    peek((__bridge void *)object);
    context = (__bridge_retained void *)object;
  }
  say("out of scope");
  peek(context);
  finish(context);
  say("done");
}
