#pragma once
#include <arc/arc.h>

extern "C" int printf(const char *, ...);
inline int live;

struct Node : arc::Object {
  int value = 7;
  Node() { ++live; }
  ~Node() override { --live; }
};
