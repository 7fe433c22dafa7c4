#define ARC_REWRITTEN // by arc-rewrite
// RUN: %golden -- -Wno-unused-variable
// One template serves managed and unmanaged arguments.
#include "probe.h"
#include <utility>

template <class T> struct Box {
  arc::Slot<T> value;
  void set(T next) {
    ARC_HOLD(nextHeld, next);
    value = next;
  }
  arc::Plain<T> get() const { return ARC_OFFER((arc::Result<arc::Plain<T>>()), value); }
};

template <class T> T twice(T first, T second) {
  arc::Result<T> handOff;
  ARC_HOLD(firstHeld, first);
  ARC_HOLD(secondHeld, second);
  arc::Slot<T> chosen = ARC_SLOT(first);
  chosen = second;
  ARC_RETURN_LOCAL(handOff, chosen);
}

template <class F> void hold(F produce) {
  auto result = ARC_CLAIM(produce());
  say("holding");
}

template <class... Ts> void showAll(Ts &&...objects) { (show("pack", std::forward<Ts>(objects)), ...); }

template <int N> void plainInside() {
  id local = make("in template");
  ARC_GUARD(localGuard, objc_release(local));
  if constexpr (N > 0) {
    objc_release(localGuard.take(local));
    return;
  }
  say("zero");
  objc_release(localGuard.take(local));
}

int main() {
  /* __autoreleasepool */ {
    void *pool = objc_autoreleasePoolPush();
    ARC_POOL_GUARD(poolGuard, pool);
    id a = make("a");
    ARC_AT_EXIT(aGuard, objc_release(a));
    Box<id> strong{arc::adopt(objc_retain(a))};
    Box<arc::Weak<id>> weak{a};
    Box<int> number{1};
    number.set(twice(2, 3));
    auto object = make("b");
    auto object2 = objc_retainAutoreleasedReturnValue(twice(a, object));
    show("twice", object2);
    objc_release(object2);
    objc_release(object);
    objc_storeStrong(&a, nullptr);
    auto object3 = objc_retainAutoreleasedReturnValue(weak.get());
    show("weak", object3);
    objc_release(object3);
    strong.set(arc::temporary(make("c")).get());
    auto object4 = objc_retainAutoreleasedReturnValue(weak.get());
    show("weak", object4);
    objc_release(object4);
    hold([] {
      auto result2 = objc_retainAutoreleasedReturnValue(vend("produced"));
      return objc_autoreleaseReturnValue(result2);
    });
    hold([&] { return number.get(); });
    showAll(arc::unwrap(strong.value), arc::unwrap(arc::adopt(make("d"))));
    plainInside<0>();
    plainInside<1>();
  }
  say("done");
}
