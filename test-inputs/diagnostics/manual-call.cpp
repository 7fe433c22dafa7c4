// RUN: %diagnoses
#include "Inputs/node.h"
#include <cstdlib>

void counted(Node *node, Node *__weak weak) {
  objc_retain(node);                    // expect: arc-manual-call {'objc_retain'}
  objc_release(node);                   // expect: arc-manual-call
  Node *later = objc_autorelease(node); // expect: arc-manual-call
  objc_storeStrong(&later, node);       // expect: arc-manual-call
  objc_destroyWeak(&weak);              // expect: arc-manual-call
}

void destroyed(Node *node) {
  delete node;     // expect: arc-manual-call {cannot delete}
  node->~Node();   // expect: arc-manual-call {cannot destroy}
  std::free(node); // expect: arc-manual-call
}

template <class T> void dispose(T *pointer) {
  delete pointer; // expect: arc-manual-call
}
template <class T> void disposeOfNumbers(T *pointer) { delete pointer; }

void instantiated(Node *node) {
  dispose(node); // note: {in the instantiation of 'dispose'}
  disposeOfNumbers(new int);
}

void objc_log(Node *);

void allowed(Node *node, Action action, Node *__strong *slots) {
  objc_log(node);
  Action copy = Block_copy(action);
  Block_release(copy);
  delete[] slots;
  use(arc::retainCount(node));
}
