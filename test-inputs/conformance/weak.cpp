// RUN: %golden
// Weak variables turn null when their object dies, and each read holds the object for its full-expression.
#include "probe.h"

typedef id __weak WeakId;
static id __weak globalWeak;

static void throughPointer(id __weak *slot) { show("through pointer", *slot); }
static void throughReference(id __weak &slot, id value) { slot = value; }
static id returnsWeak() { return globalWeak; }

int main() {
  id strong = make("a");
  id __weak first = strong;
  __weak id second = first, unset;
  __weak auto third = strong;
  WeakId fourth = strong;
  globalWeak = strong;
  show("unset", unset);
  throughPointer(&second);
  show("returned", returnsWeak());
  (show("read", first), strong = nullptr, show("held by the earlier read", second));
  show("first", first);
  show("third", third);
  show("fourth", fourth);
  show("global", globalWeak);

  strong = make("b");
  throughReference(first, strong);
  if (id promoted = first) {
    strong = nullptr;
    show("promoted", promoted);
  }
  std::printf("%d %d\n", first == nullptr, !first);

  id __weak stillborn = make("stillborn");
  show("stillborn", stillborn);

  id outlives = make("outlives");
  { id __weak brief = outlives; }
  id __unsafe_unretained raw = outlives;
  show("unretained", raw);
  outlives = nullptr;
  say("done");
}
