// RUN: %behaves
// One pack feeds both a deduced parameter and a reference to a strong variable.
#include "probe.h"
#include <cstdio>
#include <utility>

template <class T> void count(T value, id const __strong &other) {
  static int calls = 0;
  value = T();
  std::printf("call %d, other %d\n", ++calls, other != nullptr);
}
template <class T> void exchange(int number, id __strong &first, T &second) {
  static int calls = 0;
  std::swap(first, second);
  std::printf("exchange %d, call %d\n", number, ++calls);
}
template <class T> void clear(T, id const __strong &seen, id __strong &variable) {
  variable = nullptr;
  std::printf("seen %d\n", seen != nullptr);
}

struct Counter {
  template <class T> Counter(T value, id const __strong &other) { count(value, other); }
};

template <class... A> void forwarded(A &&...arguments) { count(std::forward<A>(arguments)...); }
template <class... A> void cast(A &&...arguments) { count(static_cast<A &&>(arguments)...); }
template <class... A> void byValue(A... arguments) { count(arguments...); }
template <class... A> void afterOthers(A &...arguments) { exchange(7, arguments...); }
template <class... A> void aliased(A &&...arguments) { clear(std::forward<A>(arguments)...); }
template <class F, class... A> void invoked(F function, A &&...arguments) { function(std::forward<A>(arguments)...); }
template <class T, class... A> T made(A &&...arguments) { return T(std::forward<A>(arguments)...); }
template <class... A> struct Relay {
  void run(A... arguments) { count(std::move(arguments)...); }
};

int main() {
  id none = nullptr;
  count(none, none);
  forwarded(make("temporary"), none);
  forwarded(none, make("other"));
  std::puts("forwarded");
  cast(make("cast"), none);
  forwarded(1, none);
  byValue(make("value"), none);
  Relay<id, id>().run(make("relayed"), none);
  made<Counter>(make("made"), none);
  auto generic = [](auto &&...arguments) { count(decltype(arguments)(arguments)...); };
  generic(make("generic"), none);
  invoked([](auto value, id const __strong &other) { count(value, other); }, make("invoked"), none);

  id first = make("first"), second = make("second");
  id __weak watcher = first;
  forwarded(watcher, second);
  exchange(6, first, second);
  afterOthers(first, second);
  aliased(second, first, first);
  std::puts("end");
}
