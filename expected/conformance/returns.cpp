#define ARC_REWRITTEN // by arc-rewrite
// RUN: %golden
// A result is retained first and handed off last: after every cleanup, pool pops included.
#include "probe.h"
#include <string>

static id global;

struct Busy {
  ~Busy() {
    auto object = objc_retainAutoreleasedReturnValue(vend("unrelated"));
    show("destructor returns objects too", object);
    objc_release(object);
  }
};

struct Pinned {
  explicit Pinned(id object) : address(this) {
    objc_retain(object);
    ARC_GUARD(objectGuard, objc_release(object));
    show("constructing", object);
    objc_release(objectGuard.take(object));
  }
  Pinned(const Pinned &) = delete;
  Pinned *address;
};

static id getter() { return objc_retainAutoreleaseReturnValue(global); }
static id forwarded() {
  auto result = objc_retainAutoreleasedReturnValue(vend("forwarded"));
  return objc_autoreleaseReturnValue(result);
}
ARC_RETURNS_RETAINED static id owned() { return objc_retainAutoreleasedReturnValue(vend("owned")); }

static id afterCleanups() {
  arc::Result<> handOff;
  id other = make("other");
  ARC_GUARD(otherGuard, objc_release(other));
  Busy busy;
  id result = make("result");
  auto result2 = handOff.offer(objc_retain(result));
  objc_release(result);
  return result2;
}

static id outOfPool() {
  /* __autoreleasepool */ {
    void *pool = objc_autoreleasePoolPush();
    auto object = objc_retainAutoreleasedReturnValue(pooled("left in pool"));
    objc_release(object);
    auto result = objc_retainAutoreleasedReturnValue(pooled("survivor"));
    objc_autoreleasePoolPop(pool);
    return objc_autoreleaseReturnValue(result);
  }
}

static auto deduced() {
  id result = make("deduced");
  auto result2 = objc_retain(result);
  objc_release(result);
  return objc_autoreleaseReturnValue(result2);
}

static std::string described() {
  id local = make("described");
  ARC_GUARD(localGuard, objc_release(local));
  return nameOf(local);
}

static Pinned immovable() {
  id local = make("source");
  ARC_GUARD(localGuard, objc_release(local));
  return Pinned(local);
}

static void nothing() {
  id local = make("void");
  ARC_GUARD(localGuard, objc_release(local));
  show("returning", local);
  objc_release(localGuard.take(local));
  return;
}

int main() {
  /* __autoreleasepool */ {
    void *pool = objc_autoreleasePoolPush();
    objc_storeStrong(&global, arc::adopt(make("global")));
    {
      id got = objc_retainAutoreleasedReturnValue(getter());
      objc_storeStrong(&global, nullptr);
      show("got", got);
      objc_release(got);
    }
    {
      id got = objc_retainAutoreleasedReturnValue(forwarded());
      show("got", got);
      objc_release(got);
    }
    {
      id got = owned();
      show("got", got);
      objc_release(got);
    }
    {
      id got = objc_retainAutoreleasedReturnValue(afterCleanups());
      show("got", got);
      objc_release(got);
    }
    {
      id got = objc_retainAutoreleasedReturnValue(outOfPool());
      show("got", got);
      objc_release(got);
    }
    {
      id got = objc_retainAutoreleasedReturnValue(deduced());
      show("got", got);
      objc_release(got);
    }
    {
      id (*pointer)() = forwarded;
      id got = objc_retainAutoreleasedReturnValue(pointer());
      show("got", got);
      objc_release(got);
    }
    say(described().c_str());
    Pinned pinned = immovable();
    std::printf("built in place: %d\n", pinned.address == &pinned);
    nothing();
    say("pool should be empty");
    objc_autoreleasePoolPop(pool);
  }
}
