// RUN: %behaves --exceptions=sjlj -- -fno-exceptions
// A jump releases the variables in a template's statement headers, and templates deduce as in the default model.
#include "probe.h"

template <class T> T same(T value) { return value; }

template <class T> void written(T value) {
  for (T outer = value; outer; outer = value)
    if (const T inner = outer) throw make(inner ? "thrown past written types" : "");
}

template <class T> void deduced(T value) {
  for (auto outer = same(value); outer;)
    if (auto inner = outer) throw make(inner ? "thrown past deduced types" : "");
}

template <class T> void fromCondition(T value) {
  auto fail = [] { return throw make("thrown from a condition"), true; };
  if (T held{value}; fail()) (void)held;
}

template <class T> void inRange(T value) {
  T values[] = {value};
  for (T outer : values)
    for (auto inner : values) throw make(outer == inner ? "thrown from a range-for" : "");
}

template <class T> void tryEach(T (*fresh)()) {
  for (int test = 0; test < 4; ++test) {
    try {
      T value = fresh();
      if (test == 0) written(value);
      if (test == 1) deduced(value);
      if (test == 2) fromCondition(value);
      inRange(value);
    } catch (id thrown) {
      show("caught", thrown);
    }
  }
}

template <class T> void deduce(const T &first, T &second) { say(first == second ? "same" : "different"); }

int main() {
  tryEach(+[] { return vend("held"); });
  tryEach(+[] { return 1; });
  id object = make("object");
  deduce((id) nullptr, object);
  void (^block)() = ^{};
  deduce(^{}, block);
}
