// RUN: %golden
// A result is retained first and handed off last: after every cleanup, pool pops included.
#include "probe.h"
#include <string>

static id global;

struct Busy {
  ~Busy() { show("destructor returns objects too", vend("unrelated")); }
};

struct Pinned {
  explicit Pinned(id object) : address(this) { show("constructing", object); }
  Pinned(const Pinned &) = delete;
  Pinned *address;
};

static id getter() { return global; }
static id forwarded() { return vend("forwarded"); }
ARC_RETURNS_RETAINED static id owned() { return vend("owned"); }

static id afterCleanups() {
  id other = make("other");
  Busy busy;
  id result = make("result");
  return result;
}

static id outOfPool() {
  __autoreleasepool {
    pooled("left in pool");
    return pooled("survivor");
  }
}

static auto deduced() {
  id result = make("deduced");
  return result;
}

static std::string described() {
  id local = make("described");
  return nameOf(local);
}

static Pinned immovable() {
  id local = make("source");
  return Pinned(local);
}

static void nothing() {
  id local = make("void");
  return show("returning", local);
}

int main() {
  __autoreleasepool {
    global = make("global");
    { id got = getter(); global = nullptr; show("got", got); }
    { id got = forwarded(); show("got", got); }
    { id got = owned(); show("got", got); }
    { id got = afterCleanups(); show("got", got); }
    { id got = outOfPool(); show("got", got); }
    { id got = deduced(); show("got", got); }
    { id (*pointer)() = forwarded; id got = pointer(); show("got", got); }
    say(described().c_str());
    Pinned pinned = immovable();
    std::printf("built in place: %d\n", pinned.address == &pinned);
    nothing();
    say("pool should be empty");
  }
}
