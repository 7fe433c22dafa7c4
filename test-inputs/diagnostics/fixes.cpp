// Every fix-it: the result is as expected, draws no diagnostic, and runs clean under ASan.
// RUN: %scratch && sed -e '/^\/\/ RUN/d' -e '/^ *\/\/ CHECK/d' %s > fixed.cpp
// RUN: arc-rewrite --fix fixed.cpp -- -I%S
// RUN: FileCheck --match-full-lines %s < fixed.cpp
// RUN: arc-rewrite --check -Werror fixed.cpp -- -I%S
// RUN: arc-c++ -std=c++20 -fsanitize=address -I%S fixed.cpp -o fixed
// RUN: env ASAN_OPTIONS=detect_stack_use_after_return=1 ./fixed | FileCheck --check-prefix=CHECK-OUT %s
#include "Inputs/node.h"
#include <arc/foundation.h>
#include <cstdio>
#include <cstring>
#include <functional>

static int alive;

struct View : Node {
  View() { ++alive; }
  ~View() override { --alive; }
  Action onTap;
  std::function<void()> onDraw;
  Node *__weak delegate;

  void listen() {
    onTap = ^{
      touch();
      this->value += 1;
    };
    // CHECK:      __weak auto weakThis = this;
    // CHECK-NEXT: onTap = ^{
    // CHECK-NEXT:   auto strongThis = weakThis;
    // CHECK-NEXT:   if (!strongThis) return;
    // CHECK-NEXT:   strongThis->touch();
    // CHECK-NEXT:   strongThis->value += 1;
    onDraw = [self = this] { self->touch(); };
    // CHECK:      __weak auto weakSelf = this;
    // CHECK-NEXT: onDraw = [weakSelf] { auto self = weakSelf; if (!self) return; self->touch(); };
  }

  int checkThenUse() {
    if (!delegate) return -1;
    return delegate->value;
    // CHECK:      auto strongDelegate = delegate;
    // CHECK-NEXT: if (!strongDelegate) return -1;
    // CHECK-NEXT: return strongDelegate->value;
  }

  void neverChecked() {
    delegate->touch();
    // CHECK: if (auto strongDelegate = delegate) strongDelegate->touch();
  }
};

static void cycles() {
  View *view = new View, *other = new View;
  view->listen();
  other->onDraw = [=] { other->touch(); };
  // CHECK:      __weak auto weakOther = other;
  // CHECK-NEXT: other->onDraw = [=] { auto other = weakOther; if (!other) return; other->touch(); };
  view->onTap(), view->onDraw(), other->onDraw(), view->neverChecked();
  std::printf("cycles %d %d %d\n", view->value, other->value, view->checkThenUse());
}

static Action __unsafe_unretained unowned;
// CHECK: static Action unowned;
static void *context;

static arc::Array *blocks(int value) {
  unowned = ^{ std::printf("unretained %d\n", value); };
  context = (__bridge void *)^{ std::printf("opaque %d\n", value); };
  // CHECK: context = (__bridge_retained void *)^{ std::printf("opaque %d\n", value); };
  return arc::Array::withObjects(new Node, ^{ std::printf("variadic %d\n", value); }, nullptr);
  // CHECK: return arc::Array::withObjects(new Node, (arc::id)^{ std::printf("variadic %d\n", value); }, nullptr);
}

static std::function<int()> implicit(int first, int second) {
  return [&] { return first + second; };
  // CHECK: return [&, first, second] { return first + second; };
}

static std::function<int()> counter() {
  int count = 0;
  return [&count] { return ++count; };
  // CHECK: return [count]() mutable { return ++count; };
}

static std::function<int(int)> mixed(int first, int second) {
  return [=, &second](int third) { return first + second + third; };
  // CHECK: return [=](int third) { return first + second + third; };
}

static int (^aliased(int value))(void) {
  int &alias = value;
  // CHECK: int alias = value;
  return ^{ return alias; };
}

static bool attempt(Node **error) {
  // CHECK: static bool attempt(Node *__strong *error) {
  __autoreleasepool {
    *error = new View;
    return false;
  }
}

struct Pair {
  Node *first, *second;
};

static void fill(id *out) { *out = new View; }
// CHECK: static void fill(id __strong *out) { *out = new View; }

static void lifetimes() {
  Node *__weak stillborn = new View;
  // CHECK: Node *stillborn = new View;
  Node *__unsafe_unretained raw;
  // CHECK: Node *raw;
  {
    Node *owner = new View;
    raw = owner;
  }
  raw->touch();
  Node *error;
  attempt(&error);
  Pair from{stillborn, error}, to;
  std::memcpy(&to, &from, sizeof to);
  // CHECK: to = from;
  std::memset(&from, 0, sizeof(Pair));
  // CHECK: from = {};
  id several[2];
  fill(several);
  std::printf("lifetimes %d\n", alive);
}

static int readThrough(const Node &node) { return node.value; }

static void errors() {
  Node *pointer = new View;
  pointer->touch();
  std::printf("errors %d\n", readThrough(*pointer));
  Node *second = objc_retain(pointer);
  objc_release(second);
  delete pointer;
  // CHECK:      Node *second = pointer;
  // CHECK-NEXT: pointer = nullptr;
}

struct Maker {
  virtual ~Maker() = default;
  ARC_RETURNS_RETAINED virtual Node *make() = 0;
};
struct ViewMaker : Maker {
  Node *make() override { return new View; }
  // CHECK: ARC_RETURNS_RETAINED Node *make() override { return new View; }
};

int main() {
  __autoreleasepool {
    cycles();
    // CHECK-OUT: cycles 3 1 -1
    arc::Array *array = blocks(7);
    unowned();
    ((__bridge_transfer Action)context)();
    ((Action)array->at(1))();
    // CHECK-OUT-NEXT: unretained 7
    // CHECK-OUT-NEXT: opaque 7
    // CHECK-OUT-NEXT: variadic 7
    auto next = counter();
    next();
    std::printf("captures %d %d %d %d\n", implicit(1, 2)(), next(), mixed(1, 2)(3), aliased(4)());
    // CHECK-OUT-NEXT: captures 3 2 6 4
    lifetimes();
    // CHECK-OUT-NEXT: lifetimes 4
    errors();
    // CHECK-OUT-NEXT: errors 1
    ViewMaker().make();
  }
  std::printf("alive %d\n", alive);
  // CHECK-OUT-NEXT: alive 0
}
