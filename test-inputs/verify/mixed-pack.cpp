// RUN: %diagnoses
#include <arc/arc.h>
#include <utility>

struct Node : arc::Object {};
Node *node();

template <class T> void mixed(T, Node *const &, int = 0) {}
template <class T> void byValue(T, Node *) {}

template <class... A> void toMixed(A &&...arguments) {
  mixed(std::forward<A>(arguments)...); // expect: arc-lost-ownership
}
template <class... A> void toByValue(A &&...arguments) { byValue(std::forward<A>(arguments)...); }

void use() {
  toMixed(node(), node());
  toMixed(node(), node(), 1); // A pack of several sizes cannot be passed element by element.
  toByValue(node(), node());
}
