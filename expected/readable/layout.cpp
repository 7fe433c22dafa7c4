#define ARC_REWRITTEN // by arc-rewrite
// RUN: %golden
// Changed lines are broken by their nesting, macros keep their lines, and comments keep their places.
#include "probe.h"

#define SWAP_AND_SHOW(first, second) \
  do {                               \
    id held = first;                 \
    first = second;                  \
    second = held;                   \
    if (first)                       \
      show(#first, first);           \
  } while (0)

struct Tree : Probe {
  using Probe::Probe;
  arc::Strong<Tree *> left = nullptr; // Both of these lines grow,
  arc::Weak<Tree *> parent = nullptr; // so both comments move.

  int depth = 0;                                 // This line does not change,
  arc::Strong<Tree *> right = nullptr;           // and this one has room.

  Tree *leftOrElse(Tree *replacement, const char *reason) {
    objc_retain(replacement);
    ARC_GUARD(replacementGuard, objc_release(replacement));
    auto result = objc_retain(left ? left.get() : (say(reason), replacement));
    objc_release(replacementGuard.take(replacement));
    return objc_autoreleaseReturnValue(result);
  }
};

static bool areAllDistinct(id first, id second, id third) {
  objc_retain(first);
  objc_retain(second);
  objc_retain(third);
  auto result = first != second && second != third;
  objc_release(third);
  objc_release(second);
  objc_release(first);
  return result;
}

static arc::Block<void()> saved;

static int crowded(int which) {
  id kept = make("kept");
  ARC_GUARD(keptGuard, objc_release(kept));
  auto object = objc_retainAutoreleasedReturnValue(vend("one"));
  objc_release(object);
  auto object2 = objc_retainAutoreleasedReturnValue(vend("two"));
  objc_release(object2);
  say("three");
  if (which) {
    arc::StackBlock block{[which] {
      std::printf("%d\n", which);
    }};
    auto heapBlock = objc_retainBlock(block.get());
    objc_storeStrong(&saved, arc::adopt(heapBlock));
  }
  switch (which) {
  case 0: say("unchanged"); break;
  case 1:
    auto result = which + 1;
    objc_release(keptGuard.take(kept));
    return result;
  }
  if (!kept) {
    auto result = which;
    objc_release(keptGuard.take(kept));
    return result; // This stays with its return.
  }
  objc_release(keptGuard.take(kept));
  return 0;
}

int main() {
  crowded(1);
  id a = make("a");
  id b = make("b");
  /* SWAP_AND_SHOW */ do {
    id held = objc_retain(a);
    objc_storeStrong(&a, b);
    objc_storeStrong(&b, held);
    if (a)
      show("a", a);
    objc_release(held);
  } while (0);
  Tree *tree = new Tree("tree");
  if (a &&
      areAllDistinct(arc::temporary(objc_retainAutoreleasedReturnValue(tree->leftOrElse(tree, "one"))),
          arc::temporary(objc_loadWeakRetained(&tree->parent)), tree->left) &&
      arc::temporary(objc_retainAutoreleasedReturnValue(tree->leftOrElse(nullptr, "two"))))
    say("all");
  (void)(a &&
      (objc_storeWeak(&tree->parent) = arc::temporary(objc_retainAutoreleasedReturnValue(
          tree->leftOrElse(tree, "three"))))); // The code makes room for this comment of some length.
  // This comment is longer still, and no line of code could be narrow enough for it.
  (void)(b && arc::temporary(objc_retainAutoreleasedReturnValue(tree->leftOrElse(nullptr, "four"))));
  int unchanged = 1 + 2 + 3 + 4 + 5 + 6 + 7 + 8 + 9 + 10 + 11 + 12 + 13 + 14 + 15 + 16 + 17 + 18 + 19 + 20 + 21 + 22 + 23;
  std::printf("%d\n", unchanged);
  objc_release(tree);
  objc_release(b);
  objc_release(a);
}
