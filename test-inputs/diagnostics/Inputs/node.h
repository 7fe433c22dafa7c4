#pragma once

#include <arc/arc.h>

using arc::id;
typedef void (^Action)(void);

struct Node : arc::Object {
  int value = 0;
  void touch() { ++value; }
  static Node *create() { return new Node; }
};

inline void use(int) {}
