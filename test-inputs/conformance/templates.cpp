// RUN: %golden -- -Wno-unused-variable
// One template serves managed and unmanaged arguments.
#include "probe.h"
#include <utility>

template <class T> struct Box {
  T value;
  void set(T next) { value = next; }
  T get() const { return value; }
};

template <class T> T twice(T first, T second) {
  T chosen = first;
  chosen = second;
  return chosen;
}

template <class F> void hold(F produce) {
  auto result = produce();
  say("holding");
}

template <class... Ts> void showAll(Ts &&...objects) { (show("pack", std::forward<Ts>(objects)), ...); }

template <int N> void plainInside() {
  id local = make("in template");
  if constexpr (N > 0) return;
  say("zero");
}

int main() {
  __autoreleasepool {
    id a = make("a");
    Box<id> strong{a};
    Box<id __weak> weak{a};
    Box<int> number{1};
    number.set(twice(2, 3));
    show("twice", twice(a, make("b")));
    a = nullptr;
    show("weak", weak.get());
    strong.set(make("c"));
    show("weak", weak.get());
    hold([] { return vend("produced"); });
    hold([&] { return number.get(); });
    showAll(strong.value, make("d"));
    plainInside<0>();
    plainInside<1>();
  }
  say("done");
}
