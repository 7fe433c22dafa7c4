#pragma once
#include <arc/arc.h>

struct Node : arc::Object {
  void print() const noexcept;
  void (^onChange)() = nullptr;
};

// Only a source that instantiates this finds its cycle.
template <class Watched> void watch(Watched *node) {
  node->onChange = ^{ node->print(); };
}
