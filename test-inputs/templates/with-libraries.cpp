// RUN: %behaves -- -pedantic-errors -Wno-unused -Wno-unused-parameter -Wno-missing-field-initializers
// Library templates hold slots, and call the user's code with pointers.
#include "probe.h"

#include <algorithm>
#include <any>
#include <cstdio>
#include <functional>
#include <tuple>
#include <variant>
#include <vector>

// A function template that boxes a callable's result in a std::any, which plain code then unboxes.
namespace anyMadeInTemplate {
struct Token : arc::Object {
  int kind = 7;
  ~Token() { std::puts("token dies"); }
};

template <class F> std::any boxResult(F make) { return std::any(make()); }

void run() {
  std::any boxed = boxResult([] { return new Token; });
  std::puts("boxed");
  std::printf("kind %d\n", std::any_cast<Token *>(boxed)->kind);
}
}

// A property bag asks std::any what it holds.
namespace anyTypeid {
void run() {
  Probe *probe = new Probe("a");
  std::any value = probe;
  say(value.type() == typeid(Probe *) ? "a probe" : "something else");
}
}

// A read-only function takes `const T *const *`, and is given a vector's data().
namespace constPointerArray {
void print(const Probe *const *probes) { say(probes[0]->name); }
void run() {
  std::vector<Probe *> probes{new Probe("a")};
  print(probes.data());
}
}

// A const getter returns `const T *const &` to a `T *` member, which C++ binds with no temporary.
namespace constReferenceToMember {
struct Holder {
  Probe *probe;
  const Probe *const &get() const { return probe; }
};
void run() {
  Holder holder{new Probe("a")};
  say(holder.get()->name);
}
}

// A generic lambda, stored in a std::function, captures its `const auto &` parameter by copy.
namespace functionGenericLambda {
void run() {
  std::function<void()> later;
  std::function<void(id)> handler = [&](const auto &event) { later = [event] { show("later", event); }; };
  handler(make("event"));
  later();
  later = nullptr;
  say("end");
}
}

// std::copy of pointers into a vector of a class that converts from a pointer.
namespace libraryImplicitConversion {
struct Value { id object; Value(id object) : object(object) {} };
void run() {
  std::vector<id> objects{make("a")};
  std::vector<Value> values;
  std::copy(objects.begin(), objects.end(), std::back_inserter(values));
}
}

// A function fills its out-parameter through std::tie; any template that takes `*out` by reference does the same.
namespace outParameterByReference {
std::tuple<id, int> parse() { return {make("a"), 0}; }
int load(__autoreleasing id *out) {
  int status;
  std::tie(*out, status) = parse();
  return status;
}
void run() {
  __autoreleasepool {
    id result;
    load(&result);
    show("result", result);
    result = nullptr;
    say("dropped");
  }
  say("end");
}
}

// std::visit with the usual `overloaded` set and an `auto` fallback.
namespace visitWithFallback {
template <class... F> struct overloaded : F... { using F::operator()...; };
template <class... F> overloaded(F...) -> overloaded<F...>;
void run() {
  std::variant<int, id> value = make("a");
  std::visit(overloaded{[](id object) { show("object", object); }, [](auto) { say("something else"); }}, value);
}
}

int main() {
  say("-- anyMadeInTemplate");
  anyMadeInTemplate::run();
  say("-- anyTypeid");
  anyTypeid::run();
  say("-- constPointerArray");
  constPointerArray::run();
  say("-- constReferenceToMember");
  constReferenceToMember::run();
  say("-- functionGenericLambda");
  functionGenericLambda::run();
  say("-- libraryImplicitConversion");
  libraryImplicitConversion::run();
  say("-- outParameterByReference");
  outParameterByReference::run();
  say("-- visitWithFallback");
  visitWithFallback::run();
}
