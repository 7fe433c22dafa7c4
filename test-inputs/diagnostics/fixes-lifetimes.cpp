// The fixes for closures and references that outlive an object: each result draws no warning and runs clean under ASan.
// RUN: %scratch && sed -e '/^\/\/ RUN/d' -e '/^ *\/\/ CHECK/d' %s > fixed.cpp
// RUN: arc-rewrite --check fixed.cpp -- -I%S 2>&1 | FileCheck --check-prefix=CHECK-BOTH %s
// RUN: arc-rewrite --fix -Wunheld-receiver fixed.cpp -- -I%S
// RUN: FileCheck --match-full-lines %s < fixed.cpp
// RUN: arc-rewrite --check -Werror -Wunheld-receiver fixed.cpp -- -I%S
// RUN: arc-c++ -std=c++20 -O1 -fsanitize=address -I%S fixed.cpp -o fixed && ./fixed | FileCheck --check-prefix=CHECK-OUT %s
#include "Inputs/node.h"
#include <arc/foundation.h>
#include <cstdio>
#include <functional>
#include <string>
#include <vector>

static std::function<void()> kept;

struct Stream : Node {
  void flushLater() {
    arc::RunLoop::current()->post([this] { std::printf("flushed %d\n", value); });
    // CHECK: arc::RunLoop::current()->post([self = this] { std::printf("flushed %d\n", self->value); });
    // CHECK-BOTH: fix: keep the object alive
    // CHECK-BOTH: fix: capture a weak copy
  }
  void listen() {
    kept = [&] {
      std::printf("heard %d\n", value);
    };
    // CHECK:      __weak auto weakThis = this;
    // CHECK-NEXT: kept = [&, weakThis] {
    // CHECK-NEXT:   auto strongThis = weakThis;
    // CHECK-NEXT:   if (!strongThis) return;
    // CHECK-NEXT:   std::printf("heard %d\n", strongThis->value);
  }
};

void request(const std::string &url, const std::string &verb) {
  arc::RunLoop::current()->post(^{ std::puts(url.c_str()); });
  // CHECK:      auto copiedUrl = url;
  // CHECK-NEXT: arc::RunLoop::current()->post(^{ std::puts(copiedUrl.c_str()); });
  arc::RunLoop::current()->post([&verb] { std::puts(verb.c_str()); });
  // CHECK: arc::RunLoop::current()->post([verb] { std::puts(verb.c_str()); });
}

static Action action;
void arm(Node *job) {
  action = ^{
    action = nullptr;
    // CHECK: {{\[\[maybe_unused\]\]}} auto runningBlock = action;
    std::printf("job %d\n", job->value);
  };
}

struct Frame : Node {
  std::vector<int> rows{7};
};
Frame *snapshot() { return new Frame; }

struct Page : Node {
  Frame *frame = new Frame;
  std::function<void()> onTap;
  int resize(Frame &old) { frame = new Frame; return old.rows[0]; }
  int update() {
    return resize(*frame);
    // CHECK:      auto heldFrame = frame;
    // CHECK-NEXT: return resize(*heldFrame);
  }
  void tap() {
    onTap();
    // CHECK: {{\[\[maybe_unused\]\]}} auto self = this;
    std::printf("tapped %d\n", value);
  }
};
static Page *page;

int main() {
  __autoreleasepool {
    Stream *first = new Stream, *second = new Stream;
    first->flushLater();
    second->listen();
    first = second = nullptr;
    request("a path that is too long for the small buffer", "a verb that is too long for the small buffer");
    arc::RunLoop::current()->runUntilIdle();
    kept();
    arm(new Node);
    action();
    for (int row : snapshot()->rows) std::printf("row %d\n", row);
    // CHECK:      auto heldSnapshot = snapshot();
    // CHECK-NEXT: for (int row : heldSnapshot->rows) std::printf("row %d\n", row);
    page = new Page;
    std::printf("old %d\n", page->update());
    page->onTap = [] { page = nullptr; };
    page->tap();
  }
}
// CHECK-OUT:      flushed 0
// CHECK-OUT-NEXT: a path
// CHECK-OUT-NEXT: a verb
// CHECK-OUT-NEXT: job 0
// CHECK-OUT-NEXT: row 7
// CHECK-OUT-NEXT: old 7
// CHECK-OUT-NEXT: tapped 0
