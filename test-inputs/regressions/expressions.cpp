// RUN: %behaves
// Variables that are read, moved or lent through commas and `?:`.
#include "probe.h"
#include <utility>

static bool yes() { return say("chosen"), true; }
static void refers(const id __strong &object) { show("referred to", object); }
static void produce(id *out) { *out = make("produced"); }

static void mixedOwnership() {
  id strong = make("strong"), owner = make("watched");
  id __weak weak = owner;
  id __weak chosen = yes() ? weak : strong;
  refers(yes() ? (say("comma"), weak) : strong);
  refers(!yes() ? weak : strong);
  owner = nullptr;
  show("weak copy", chosen);
}

static void moves() {
  id left = make("left"), right = make("right");
  id taken = yes() ? std::move(left) : std::move(right);
  show("moved from", left);
  taken = (say("comma"), std::move(right));
  show("moved from", right);
}

static void lendsWeak() {
  id __weak weak;
  __autoreleasepool {
    produce(yes() ? &weak : nullptr);
    show("written back", weak);
  }
  show("after the pool", weak);
}

template <class T> static id afterDependentComma(T value) { return (void)value, make("result"); }
template <class T> static id afterDependentCall(T value) { return (show("value", value), make("result")); }

int main() {
  mixedOwnership();
  moves();
  lendsWeak();
  show("got", afterDependentComma(vend("argument")));
  show("got", afterDependentCall(vend("argument")));
}
