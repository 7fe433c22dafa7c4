// RUN: %behaves -- -Wno-unused
// Objects live through initialisers, conditions and the ends of cases.
#include "probe.h"

#include <cstdio>
#include <utility>

// An undo record whose first member initialiser detaches the child that it was passed.
namespace parameterInInitializer {
struct Parent {
  id child;
  int detach() { child = nullptr; return 0; }
};
struct Removal {
  int index;
  id child;
  Removal(Parent &parent, id child) : index(parent.detach()), child(child) {}
};
void run() {
  Parent parent{make("child")};
  { Removal undo(parent, parent.child); show("kept", undo.child); }
  say("end");
}
}

// A braced case owns an object and ends in [[fallthrough]].
namespace fallsThrough {
void run(int count = 1) {
  switch (count) {
  case 1: {
    id object = make("a");
    [[fallthrough]];
  }
  default:
    say("end");
  }
}
}

// A `for` declares a pointer in its condition and uses it in the increment.
namespace forConditionVariable {
id next() { static int calls; return calls++ ? nullptr : make("a"); }
void run() {
  for (; id item = next(); show("done", item)) say("body");
  say("end");
}
}

// An aggregate's default member initialiser is a block that uses another member.
namespace blockInAggregateMemberInitialiser {
struct Options {
  int level = 3;
  int (^doubled)(void) = ^{ return level * 2; };
};
void run() {
  Options options{};
  std::printf("%d\n", options.doubled());
}
}

// Plain -fblocks code that parks a block in a typed context pointer and casts it back.
namespace blockCastToDataPointer {
void run() {
  void (^greet)(void) = ^{ std::puts("hello"); };
  char *context = (char *)greet;
  ((void (^)(void))context)();
}
}

// A constexpr default value of a struct that has a managed member.
namespace constexprStruct {
struct Options { int depth; Probe *parent; };
constexpr Options defaults{3, nullptr};
void run() { std::printf("%d\n", defaults.depth); }
}

// A class that owns a member of a class which this file knows only by its ARC_OBJECT forward declaration.
namespace forwardDeclaredMember {
class ARC_OBJECT Engine;

struct Car {
  Engine *engine = nullptr;
};

void run() {
  Car car;
  Car copy = car;
  std::puts(copy.engine ? "engine" : "no engine");
}
}

// Graph code with a nested type called `arc`.
namespace typeNamedArc {
struct Graph {
  struct arc { int from, to; };
  id payload;
};
void run() { Graph graph{make("a")}; }
}

// Each round of a `for` ends its condition variable before the next is made, and `continue` reaches the increment.
namespace conditionVariableRounds {
id next(int round) { return round < 2 ? make(round ? "b" : "a") : nullptr; }
void run() {
  for (int round = 0; auto item = next(round); ++round, show("done", item))
    if (round == 0) continue;
  say("end");
}
}

// The parameters outlive the arguments of a base, and end with the constructor.
namespace initializerOfBase {
id owner;
int drop() { return owner = nullptr, 0; }
struct Base { Base(int, int) {} };
struct Derived : Base {
  Derived(id first, id second) : Base(1, drop()) { show("first", first), show("second", second); }
};
void run() {
  owner = make("a");
  Derived derived(owner, owner);
  struct Pooling {
    id kept;
    Pooling(id named) : kept(pooled("pooled")) { show("named", named); }
  };
  __autoreleasepool {
    Pooling pooling(make("b"));
    say("built");
  }
  say("end");
}
}

// A block in an ordinary function has a branch that is never taken.
namespace discardedInBlock {
void run() {
  ^{
    if constexpr (sizeof(id) == 1) show("never", vend("a"));
    else say("taken");
  }();
}
}

// A default member initialiser, or a base that is not mentioned, drops the owner of a parameter.
namespace unwrittenInitializers {
id owner;
int drop() { return owner = nullptr, 0; }
struct WithMember { int count = drop(); WithMember(id object) { show("member", object); } };
struct Base { Base() { drop(); } };
struct WithBase : Base { WithBase(id object) { show("base", object); } };
void run() {
  owner = make("a");
  WithMember first(owner);
  owner = make("b");
  WithBase second(owner);
  say("end");
}
}

struct Vendor { template <std::size_t index> id get() const { return vend(index ? "b" : "a"); } };
template <> struct std::tuple_size<Vendor> : std::integral_constant<std::size_t, 2> {};
template <std::size_t index> struct std::tuple_element<index, Vendor> { using type = id; };

// Structured bindings take over what `get` returns.
namespace bindingByGet {
void run() {
  __autoreleasepool {
    { auto [first, second] = Vendor(); show("first", first); show("second", second); }
    say("scope over");
  }
}
}

int main() {
  say("-- parameterInInitializer");
  parameterInInitializer::run();
  say("-- fallsThrough");
  fallsThrough::run();
  say("-- forConditionVariable");
  forConditionVariable::run();
  say("-- blockInAggregateMemberInitialiser");
  blockInAggregateMemberInitialiser::run();
  say("-- blockCastToDataPointer");
  blockCastToDataPointer::run();
  say("-- constexprStruct");
  constexprStruct::run();
  say("-- forwardDeclaredMember");
  forwardDeclaredMember::run();
  say("-- typeNamedArc");
  typeNamedArc::run();
  say("-- conditionVariableRounds");
  conditionVariableRounds::run();
  say("-- initializerOfBase");
  initializerOfBase::run();
  say("-- discardedInBlock");
  discardedInBlock::run();
  say("-- unwrittenInitializers");
  unwrittenInitializers::run();
  say("-- bindingByGet");
  bindingByGet::run();
}
