// arc-repeated-weak and arc-null-weak.
// RUN: %diagnoses
#include "Inputs/node.h"
#include <cassert>
#include <map>
#include <vector>

void take(Node *node);

struct Table : arc::Object {
  Node *__weak delegate; // note: {declared weak}
  Action __weak action;
  Table *__weak parent;
  std::vector<Node *__weak> observers;

  void inBranch() {
    if (delegate != nullptr) // expect: arc-repeated-weak {'delegate' is tested}
      take(delegate);        // note: {read again}
  }
  void earlyReturn() {
    if (!delegate) return; // expect: arc-repeated-weak
    delegate->touch();
    delegate->touch();
  }
  bool conjunction() { return delegate && delegate->value; }    // expect: arc-repeated-weak
  bool disjunction() { return !delegate || delegate->value; }   // expect: arc-repeated-weak
  int conditional() { return delegate ? delegate->value : 0; } // expect: arc-repeated-weak
  Node *orElse(Node *other) { return delegate ? delegate : other; } // expect: arc-repeated-weak
  void asserted() {
    assert(delegate); // expect: arc-repeated-weak
    delegate->touch();
  }
  void loop() {
    while (delegate) delegate->touch(); // expect: arc-repeated-weak
  }
  void elements() {
    for (auto &observer : observers)
      if (observer) observer->touch();             // expect: arc-repeated-weak
    if (observers[0]) observers[1]->touch();       // expect: arc-null-weak
  }

  void untested() {
    delegate->touch();      // expect: arc-null-weak {'delegate'}
    action();               // expect: arc-null-weak
    use(parent->isAlive()); // expect: arc-null-weak
  }
  void twice() {
    use((*delegate).value); // expect: arc-null-weak // expect: arc-repeated-weak
    use(delegate->value);   // expect: arc-null-weak
  }
  void wrongBranch() {
    if (!delegate) delegate->touch(); // expect: arc-null-weak
  }
  void testedTooEarly() {
    if (delegate) use(1);
    delegate->touch(); // expect: arc-null-weak
  }
  Action inClosure() {
    Table *__weak weakThis = this;
    return ^{ weakThis->loop(); }; // expect: arc-null-weak
  }

  // What follows is correct, or may well be.
  void copied() {
    if (Node *strong = delegate) strong->touch();
    Node *held = delegate;
    if (held) delegate->touch();
    for (Node *observer : observers)
      if (observer) observer->touch();
  }
  void onlyPassed() {
    take(delegate);
    take(delegate);
    use(delegate == nullptr);
  }
  void twoObjects(Table *other) {
    if (other->delegate) take(delegate);
  }
  void justStored(Node *node) {
    delegate = node;
    delegate->touch();
  }
  void replacedIfGone(Node *fallback) {
    if (!delegate) delegate = fallback;
    delegate->touch();
  }
  bool isAlive() const { return delegate != nullptr; }
  void askedFirst() {
    if (isAlive()) delegate->touch();
  }
  void testedAgain(Table *other) {
    if (!delegate) return;
    other->delegate = delegate;
    if (Node *strong = delegate) strong->touch();
  }
  void otherBranch() {
    if (delegate) use(1);
    else take(delegate);
  }
};

void owners() {
  Node *strong = new Node;
  Node *__weak weak = strong;
  weak->touch();
  strong = nullptr;
  weak->touch(); // expect: arc-null-weak
}

template <class T> void notify(T &pointer) {
  pointer->touch(); // expect: arc-null-weak
}
void instantiate(Table *table) { notify(table->delegate); }

void recursion() {
  __block Action __weak again;
  Action countDown = ^{ again(); };
  again = countDown;
}

void inMap(std::map<int, Node *__weak> &nodes) {
  if (auto found = nodes.find(1); found != nodes.end()) found->second->touch(); // expect: arc-null-weak
}

struct Nested : Node {
  Nested *__weak parent_;
  Nested *child_;
  Nested *parent() { return parent_; }
  Nested *child() { return child_; }
};

void throughGetters(Nested *view) {
  if (view->parent()) view->parent()->touch(); // expect: arc-repeated-weak
}

void besideGetters(Nested *view, Nested *other) {
  if (Nested *parent = view->parent()) parent->touch();
  if (view->child()) view->child()->touch();
  other->parent()->touch();
  other->parent()->touch();
}
