// RUN: %behaves -- -pedantic-errors -Wno-unused -Wno-unused-parameter -Wno-missing-field-initializers
// The bodies of templates count as ordinary code does.
#include "probe.h"

#include <any>
#include <cstdio>
#include <cstring>
#include <type_traits>
#include <utility>
#include <vector>

// A class template's member function with a trailing attribute, instantiated for two different classes.
namespace attributedTemplateResult {
#if __has_cpp_attribute(clang::lifetimebound)
#define BOUND [[clang::lifetimebound]]
#else
#define BOUND
#endif

struct Cat : arc::Object { const char *sound = "meow"; };
struct Dog : arc::Object { const char *sound = "woof"; };

template <class P> struct Basket {
  using value_type = P;
  P pet;
  value_type peek() const BOUND {
    P copy = pet;
    return copy;
  }
};

void run() {
  Basket<Cat *> cat{new Cat};
  Basket<Dog *> dog{new Dog};
  std::printf("%s %s\n", cat.peek()->sound, dog.peek()->sound);
}
}

// A converting constructor template stores its argument in a std::any from a member initialiser.
namespace constructorTemplateParameter {
struct Value {
  std::any held;
  template <class T> Value(T value) : held(value) {}
};
void run() {
  { Value value(make("a")); say("stored"); }
  say("end");
}
}

// A template passes a fresh object to std::make_pair. So too std::bind(&Job::run, this) in a class template.
namespace dependentCallPlainArgument {
template <class Key> auto entry(Key key) { return std::make_pair(key, make("a")); }
void run() {
  { auto pair = entry(1); say("made"); }
  say("end");
}
}

// A variadic function returns the value of a fold expression.
namespace foldResult {
template <class... T> id last(T... objects) { return (objects, ...); }
void run() {
  id a = make("a"), b = make("b");
  show("last", last(a, b));
  say("end");
}
}

// A factory template that says `new T` with no parentheses.
namespace bareNew {
struct Widget : Probe { Widget() : Probe("widget") {} };
template <class T> T *create() { return new T; }
void run() {
  { Widget *widget = create<Widget>(); }
  say("end");
}
}

// A template with an early return.
namespace pedanticLineDirective {
struct Leaf : arc::Object { int size = 1; };

template <class T> T choose(bool first, T one, T other) {
  if (first)
    return one;

  T picked = other;
  return picked;
}

template <class T> struct Fallback {
  T operator()(bool missing, const T &fallback) const {
    if (missing)
      return fallback;
    T value = fallback;
    return value;
  }
};

void run() {
  Leaf *leaf = new Leaf;
  std::printf("%d %d\n", choose(true, leaf, leaf)->size, Fallback<Leaf *>()(true, leaf)->size);
}
}

// A template uses a handle's operator->.
namespace templateImplicitCall {
struct Handle {
  Probe *target;
  Probe *operator->() const { return target; }
};
template <class H> void print(const H &handle) { say(handle->name); }
void run() {
  { Handle handle{new Probe("a")}; print(handle); }
  say("end");
}
}

// A COM-style template with a `T **` out-parameter.
namespace templateOutParameter {
template <class T> bool create(T **out) { *out = new T("a"); return true; }
void run() {
  __autoreleasepool {
    Probe *probe = nullptr;
    create(&probe);
  }
  say("end");
}
}

// A template walks a list of weak observers with `for (auto observer : ...)`.
namespace templateRangeForWeak {
id owner;
template <class List> void notify(List &observers) {
  for (auto observer : observers) {
    if (!observer) continue;
    owner = nullptr;
    show("notified", observer);
  }
}
void run() {
  owner = make("a");
  std::vector<__weak id> observers{owner};
  notify(observers);
  say("end");
}
}

// A hand-written container uses memcpy for trivially copyable elements.
namespace trivialTraits {
template <class T> void copyItems(T *to, const T *from, int count) {
  if constexpr (std::is_trivially_copyable_v<T>) std::memcpy(to, from, count * sizeof(T));
  else while (count--) *to++ = *from++;
}
void run() {
  id copy[1];
  { id items[1] = {make("a")}; copyItems(copy, items, 1); }
  show("copy", copy[0]);
}
}

// An optional that is written by hand makes and ends its member itself.
namespace unionMember {
template <class T> struct Maybe {
  union { char none; T value; };
  Maybe(T value) : value(value) {}
  ~Maybe() { value.~T(); }
};
void run() {
  { Maybe<id> maybe(make("a")); show("maybe", maybe.value); }
  say("end");
}
}

// A generic lambda's init-capture is made before the lambda is instantiated.
namespace genericInitCapture {
template <class A> auto hold(A a) { return [b = a](auto) { show("held", b); }; }
void run() {
  auto held = hold(make("a"));
  held(0);
}
}

// One call serves a callable that deduces from the pointer, and one that refers to the variable.
namespace mixedCallables {
template <class C, class F> void each(C &items, F visit) { for (auto &item : items) visit(item); }
void run() {
  std::vector<id> items{make("a")};
  each(items, [](auto *item) { show("item", item); });
  each(items, [](id __strong &item) { item = nullptr; });
  say("end");
}
}

int main() {
  say("-- attributedTemplateResult");
  attributedTemplateResult::run();
  say("-- constructorTemplateParameter");
  constructorTemplateParameter::run();
  say("-- dependentCallPlainArgument");
  dependentCallPlainArgument::run();
  say("-- foldResult");
  foldResult::run();
  say("-- bareNew");
  bareNew::run();
  say("-- pedanticLineDirective");
  pedanticLineDirective::run();
  say("-- templateImplicitCall");
  templateImplicitCall::run();
  say("-- templateOutParameter");
  templateOutParameter::run();
  say("-- templateRangeForWeak");
  templateRangeForWeak::run();
  say("-- trivialTraits");
  trivialTraits::run();
  say("-- unionMember");
  unionMember::run();
  say("-- genericInitCapture");
  genericInitCapture::run();
  say("-- mixedCallables");
  mixedCallables::run();
}
