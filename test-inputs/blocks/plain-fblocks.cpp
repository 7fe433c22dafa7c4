// RUN: %behaves
// A program that was written for -fblocks, with no ARC in mind.
#include <Block.h>
#include <cstdio>

typedef int (^Counter)(void);

static Counter makeCounter(int start) {
  __block int next = start;
  return Block_copy(^{ return next++; });
}

int main() {
  Counter counter = makeCounter(5);
  counter();
  std::printf("%d\n", counter());
  Block_release(counter);
}
