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
  Tree *left = nullptr;          // Both of these lines grow,
  Tree *__weak parent = nullptr; // so both comments move.

  int depth = 0;                                 // This line does not change,
  Tree *right = nullptr;                         // and this one has room.

  Tree *leftOrElse(Tree *replacement, const char *reason) { return left ? left : (say(reason), replacement); }
};

static bool areAllDistinct(id first, id second, id third) { return first != second && second != third; }

static void (^saved)();

static int crowded(int which) {
  id kept = make("kept");
  vend("one"); vend("two"); say("three");
  if (which) saved = ^{
    std::printf("%d\n", which);
  };
  switch (which) {
  case 0: say("unchanged"); break;
  case 1: return which + 1;
  }
  if (!kept) return which; // This stays with its return.
  return 0;
}

int main() {
  crowded(1);
  id a = make("a"), b = make("b");
  SWAP_AND_SHOW(a, b);
  Tree *tree = new Tree("tree");
  if (a && areAllDistinct(tree->leftOrElse(tree, "one"), tree->parent, tree->left) && tree->leftOrElse(nullptr, "two")) say("all");
  (void)(a && (tree->parent = tree->leftOrElse(tree, "three"))); // The code makes room for this comment of some length.
  (void)(b && tree->leftOrElse(nullptr, "four")); // This comment is longer still, and no line of code could be narrow enough for it.
  int unchanged = 1 + 2 + 3 + 4 + 5 + 6 + 7 + 8 + 9 + 10 + 11 + 12 + 13 + 14 + 15 + 16 + 17 + 18 + 19 + 20 + 21 + 22 + 23;
  std::printf("%d\n", unchanged);
}
