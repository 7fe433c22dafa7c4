// RUN: %diagnoses
#include "Inputs/node.h"
#include <arc/foundation.h>
#include <functional>
#include <memory>
#include <vector>

static Node *current, *kept;
static Node *__weak watcher;
static Node *__unsafe_unretained raw;
static Action pending;

struct Panel : Node {
  Node title;
  Node *child;
  Node *__weak delegate;
  void setChild(Node *node) { child = node; }
  void setDelegate(Node *node) { delegate = node; }
  void activate() { current = this; }
  Panel *self() { return this; }
};

struct Observer {
  explicit Observer(Node *node) : node(node) {}
  Node *__weak node;
};

static Node *same(Node *node) { return node; }
static void keep(Node &node) { kept = &node; }

Node *returned(Node parameter, bool which) {
  Node local;
  if (which) return same(&parameter); // expect: arc-outlived-value {'parameter' lives by value}
  return &local;                      // expect: arc-outlived-value {the result}
}

void stored(Panel *panel, std::vector<Node *> &list) {
  Node global, member, element, several[2];
  Panel whole;
  current = &global;         // expect: arc-outlived-value {'current'}
  panel->child = &member;    // expect: arc-outlived-value {'panel->child'}
  list.push_back(&element);  // expect: arc-outlived-value {'list'}
  list.push_back(&whole.title); // expect: arc-outlived-value {'whole.title'}
  list.push_back(&several[1]);  // expect: arc-outlived-value
}

void throughCallees(Panel *panel) {
  Node set, referred;
  Panel active;
  panel->setChild(&set); // expect: arc-outlived-value
  keep(referred);        // expect: arc-outlived-value
  active.activate();     // expect: arc-outlived-value
}

void earlierLocals() {
  Node *earlier;
  std::vector<Node *> list;
  Node first, second;
  earlier = &first;        // expect: arc-outlived-value {'earlier'}
  list.push_back(&second); // expect: arc-outlived-value {'list'}
} // note: {'first' dies here}

void closures(std::function<void()> &callback) {
  Node first, second;
  Node *pointer = &first; // expect: arc-outlived-value
  pending = ^{ pointer->touch(); };
  callback = [held = &second] { held->touch(); }; // expect: arc-outlived-value
}

void temporaries() {
  Node *later = Panel().self(); // expect: arc-outlived-value {this temporary}
  Panel().self()->touch();
  use(same(Panel().self())->value);
}

void pooled() {
  Node outer;
  __autoreleasepool {
    Node inner;
    arc::Array::of(&outer);
    arc::Array::of(&inner); // expect: arc-outlived-value {collection}
  }
}

void cleared(Panel *panel) {
  Node *earlier;
  std::vector<Node *> list;
  Node local;
  current = earlier = &local;
  list.push_back(&local);
  panel->setChild(&local);
  current = nullptr;
  earlier = nullptr;
  list.clear();
  panel->setChild(nullptr);
}

Node notOwned(Panel *panel, std::vector<Node *__weak> &watchers, std::vector<Observer> &observers, void *&context) {
  std::vector<Node> copies;
  std::unique_ptr<Observer> observer;
  Node earlier;
  Node local;
  watcher = &local;
  raw = &local;
  context = &local;
  panel->setDelegate(&local);
  watchers.push_back(&local);
  observers.emplace_back(&local);
  observer = std::make_unique<Observer>(&local);
  copies.push_back(local);
  earlier = *same(&local);
  current = new Node(local);
  return local;
}

Node *laterLocals() {
  Panel local;
  Node *later = &local;
  std::vector<Node *> list{&local};
  Panel panel;
  panel.setChild(&local);
  Action block = ^{ later->touch(); };
  block();
  static Node lasting;
  current = &lasting;
  return local.child;
}

int main() {
  Node local;
  current = &local; // expect: arc-outlived-value
}
