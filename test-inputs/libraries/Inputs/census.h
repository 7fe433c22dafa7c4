// Counts the objects that are alive. Like probe.h, it also builds as Objective-C++.
#pragma once

#include "probe.h"

#include <cstdlib>

/// Enough to make each container grow several times.
constexpr int many = 40;

inline id __weak everyone[16 * many];
inline int born = 0;

ARC_RETURNS_RETAINED inline id counted() {
  id object = make("item");
  everyone[born++] = object;
  return object;
}

inline int alive() {
  int count = 0;
  for (int index = 0; index < born; ++index) count += everyone[index] != nullptr;
  return count;
}

inline void expect(bool holds, int line) {
  if (holds) return;
  std::fprintf(stderr, "line %d fails, with %d objects alive\n", line, alive());
  std::exit(1);
}

// A weak read inside a library may wait in the pool, so each step has its own.
#define EXPECT(...) __autoreleasepool { expect(__VA_ARGS__, __LINE__); }
#define STEP(...) __autoreleasepool { __VA_ARGS__; }
