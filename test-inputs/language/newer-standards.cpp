// RUN: %behaves -- -std=c++23
// What C++20 and C++23 add: concepts, designated initialisers, spans, and the monadic members of `optional`.
#include "probe.h"

#include <optional>
#include <span>

struct Settings {
  int size = 0;
  id icon = make("default icon");
};

template <class T>
concept Named = requires(T value) { nameOf(value); };

static void showNamed(Named auto value) { show("named", value); }

static void showAll(std::span<const id> objects) {
  for (id object : objects) showNamed(object);
}

int main() {
  Settings settings{.size = 1};
  id objects[] = {settings.icon, vend("second")};
  showAll(objects);

  std::optional<id> kept;
  __autoreleasepool {
    auto made = std::optional(1).transform([](int) { return make("transformed"); });
    kept = made;
  }
  show("kept", *kept);
  id copy = auto(*kept);
  kept.reset();
  show("copy", copy);
}
