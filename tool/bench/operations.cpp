// Single operations as dialect code. peer-operations.cpp has their twins.
#include "bench.h"

#include <arc/arc.h>

struct Item : arc::Object {
  long value = 1;
};

struct Holder {
  Item *item() const { return held; }
  Item *held = new Item;
};

struct Copy : Holder {
  long run() {
    Item *copy = held;
    use(copy);
    return 0;
  }
};
BENCH_CASE("copy/arc", Copy);

struct Create {
  long run() {
    Item *item = new Item;
    use(item);
    return 0;
  }
};
BENCH_CASE("create/arc", Create);

struct Getter : Holder {
  long run() {
    use(item());
    return 0;
  }
};
BENCH_CASE("getter/arc", Getter);

struct WeakRead : Holder {
  long run() {
    Item *seen = watcher;
    use(seen);
    return 0;
  }
  Item *__weak watcher = held;
};
BENCH_CASE("weak-read/arc", WeakRead);
// Each thread has an object of its own.
BENCH_CASE("weak-read/two-threads", WeakRead)->Threads(2);

struct Closure : Holder {
  long run() { return keep(held); }
  static long keep(Item *item) {
    long (^closure)() = ^{
      return item->value;
    };
    use((__bridge void *)closure);
    return 0;
  }
};
BENCH_CASE("closure/arc", Closure);

struct HeaderSize {
  long run() { return sizeof(arc::Object); }
};
BENCH_CASE("header/arc", HeaderSize)->Iterations(1);
