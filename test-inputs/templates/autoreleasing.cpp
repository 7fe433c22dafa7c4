// RUN: %behaves
// An autoreleasing local whose type depends on a template parameter starts as null, and its pool owns its value.
#include <arc/arc.h>

#include <cstdio>

struct Node : arc::Object {
  ~Node() { std::puts("dies"); }
};

template <class T> void made() { [[maybe_unused]] T __autoreleasing pooled = new Node; }
template <class T> void copied(T value) { [[maybe_unused]] __autoreleasing T pooled(value); }
template <class T> void pointee(T *value) { [[maybe_unused]] T *__autoreleasing pooled{value}; }
template <class T> void deduced(T value) { [[maybe_unused]] __autoreleasing auto pooled = value; }

template <class T> void assigned(T value) {
  T __autoreleasing pooled;
  std::puts(pooled ? "set" : "null");
  pooled = value;
}

template <class Action> void inPool(Action action) {
  __autoreleasepool {
    action();
    std::puts("the pool ends");
  }
}

int main() {
  inPool([] { made<Node *>(); });
  inPool([] { copied(new Node); });
  inPool([] { pointee(new Node); });
  inPool([] { deduced(new Node); });
  inPool([] { assigned(new Node); });
}
