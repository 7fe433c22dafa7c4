// An object that C++ destroys stops the program if it still has an owner, and the message names its class.
// DEFINE: %{flags} =
// DEFINE: %{check} = arc-c++ -Wall -Wextra -Werror -Wno-comment -Wno-arc-outlived-value -pthread %{flags} %s -o %t && \
// DEFINE:   for place in local member temporary element unique adopted optional nested constructor exiting; do \
// DEFINE:     not --crash %t $place 2>&1 | FileCheck %s || exit 1; done && \
// DEFINE:   for place in statics threads many; do %t $place 2>&1 | count 0 && %t $place || exit 1; done
// RUN: env ARC_CXX=g++ %{check}
// REDEFINE: %{flags} = -O2 -fno-rtti -std=c++17
// RUN: env ARC_CXX=g++ %{check}
// RUN: env ARC_CXX=clang++-19 %{check}
// REDEFINE: %{flags} = --arc-checked
// RUN: env ARC_CXX=clang++-19 %{check}
// CHECK: arc: error: an object of class 'shapes::Circle' is destroyed while a strong pointer still owns it
#include <arc/arc.h>
#include <cstdlib>
#include <future>
#include <memory>
#include <optional>
#include <string>
#include <vector>

static arc::id owner;

static void pool(arc::id object) { [[maybe_unused]] arc::id __autoreleasing pending = object; }

namespace shapes {
struct Label : arc::Object {};
struct Shape : arc::Object {
  void keep() { owner = this; }
};
struct Circle : Shape {
  Label label;
};
} // namespace shapes
using shapes::Circle;

struct Failing {
  Circle circle;
  Failing() {
    circle.keep();
    throw 1;
  }
};

struct Registered : arc::Object {
  Registered() {
    pool(this);
    throw 1;
  }
};

static void keepLocal() {
  Circle local;
  local.keep();
}

static void faults(const std::string &place) {
  if (place == "local") keepLocal();
  if (place == "member") std::pair<int, Circle>().second.keep();
  if (place == "temporary") Circle().keep();
  if (place == "element") std::vector<Circle>(3)[1].keep();
  if (place == "unique") std::make_unique<Circle>()->keep();
  if (place == "adopted") std::unique_ptr<shapes::Shape>(new Circle)->keep();
  if (place == "optional") std::optional<Circle>(std::in_place)->keep();
  if (place == "exiting") std::atexit(keepLocal);
  if (place == "nested") {
    Circle outer;
    pool(&outer.label);
    outer.keep();
  }
  try {
    if (place == "constructor") Failing();
    new Registered;
  } catch (int) {
  }
}

static void statics() {
  static Circle single;
  static std::vector<Circle> row(2);
  static arc::id first = &row[1];
  owner = &single.label;
  pool(first);
}

/// Another thread's pool is no owner, whether it is drained after the object's death or during it.
static void threads() {
  for (int round = 0; round < 500; ++round) {
    auto object = std::make_unique<Circle>();
    std::promise<void> pooled, dead;
    std::thread other([&] {
      __autoreleasepool {
        for (int count = 0; count < 300; ++count) pool(object.get());
        pooled.set_value();
        if (round % 2) dead.get_future().wait();
      }
    });
    pooled.get_future().wait();
    object.reset();
    dead.set_value();
    other.join();
  }
}

/// A search of the whole pool for each element would take minutes.
static void many() {
  std::vector<shapes::Label> row(300000);
  for (int pass = 0; pass < 2; ++pass)
    for (auto &each : row) pool(&each);
  row.clear();
  if (arc::poolSize() != 0) std::abort();
}

int main(int, char **arguments) {
  const std::string place = arguments[1];
  __autoreleasepool {
    faults(place);
    if (place == "statics") statics();
    if (place == "threads") threads();
    if (place == "many") many();
  }
}
