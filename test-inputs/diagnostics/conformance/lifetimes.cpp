// RUN: %diagnoses
// Code that is legal, but leaks or reads an object that may be gone.
#include "probe.h"
#include <cstring>
#include <functional>

struct View : arc::Object {
  void (^onTap)(void);
  std::function<void()> onDraw;
  View *__weak delegate;
  View *parent, *child;
  void refresh();

  void cycles() {
    onTap = ^{ refresh(); };                     // expect: arc-retain-cycle
    onDraw = [self = this] { self->refresh(); }; // expect: arc-retain-cycle
  }

  void adopt(View *view) {
    child = view;
    view->parent = this; // expect: arc-retain-cycle
  }

  void noCycle() {
    onDraw = [this] { refresh(); };
    View *__weak weakThis = this;
    onTap = ^{
      if (View *view = weakThis) view->refresh();
    };
  }

  void checkThenUse() {
    if (delegate) // expect: arc-repeated-weak
      delegate->refresh();
  }

  void neverChecked() {
    delegate->refresh(); // expect: arc-null-weak
  }
};

void stillborn() {
  id __weak weak = make("weak");                 // expect: arc-unowned-object
  id __unsafe_unretained unsafe = new Probe(""); // expect: arc-unowned-object
}

void dangling() {
  id __unsafe_unretained unsafe;
  {
    id owner = make("owner");
    unsafe = owner;
  }
  show("gone", unsafe); // expect: arc-dangling
}

void drainedTooSoon(id *error) {
  __autoreleasepool {
    *error = make("error"); // expect: arc-pool-escape
  }
}

struct Pair { id first, second; };

void bytes(Pair &to, const Pair &from) {
  std::memcpy(&to, &from, sizeof to); // expect: arc-raw-memory
}
