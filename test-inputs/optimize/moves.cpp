// RUN: %golden -O
// RUN: %behaves
// A local's last use takes its reference, where the object then dies at the same moment.
#include "Inputs/node.h"

#include <vector>

Node *kept;

Node *returned() {
  Node *node = new Node("returned");
  Scope scope("inner");
  return node;
}

void stored(Node *list) {
  Node *node = new Node("stored");
  list->next = node;
}

void appended(std::vector<Node *> &nodes) {
  Node *node = new Node("appended");
  nodes.push_back(node);
}

void toOuterLocal() {
  Node *outer = nullptr;
  {
    Node *inner = new Node("inner");
    outer = inner;
    kept = nullptr;
  }
  show("outer", outer);
}

Node *chosen(int which) { return which == 0 ? new Node("chosen") : which == 1 ? kept : nullptr; }

void choose(Node *other) {
  Node *node = other ? other : chosen(0);
  show("choice", node);
}

// The store destroys an object whose destructor overwrites the same variable.
struct Clearing : Node {
  using Node::Node;
  ~Clearing() override { kept = nullptr; }
};

void storedOverClearing() {
  Node *node = new Node("survivor");
  kept = node;
  say("still alive");
}

// None of the rest may move.

void clearedBeforeEnd() {
  Node *node = new Node("cleared");
  kept = node;
  kept = nullptr;
  say("still alive");
}

void choiceCleared(bool isFresh) { (kept = isFresh ? new Node("temporary") : nullptr), (kept = nullptr), say("still alive"); }

void usedAgain() {
  Node *node = new Node("used");
  kept = node;
  show("used again", node);
}

void inLoop(std::vector<Node *> &nodes) {
  Node *node = new Node("repeated");
  for (int turn = 0; turn < 2; ++turn) nodes.push_back(node);
}

// If the vector could not grow, the object would die before `scope`.
void behindDestructor(std::vector<Node *> &nodes) {
  Node *node = new Node("behind");
  Scope scope("scope");
  nodes.push_back(node);
}

void readByReference() {
  Node *node = new Node("referred");
  Node *const &reference = node;
  kept = node;
  show("reference", reference);
}

Node *readByFinally() {
  Node *node = new Node("finally");
  try {
    return node;
  } __finally {
    show("finally", node);
  }
}

int main() {
  Node *list = returned();
  stored(list);
  std::vector<Node *> nodes;
  appended(nodes);
  toOuterLocal();
  kept = new Clearing("clearing");
  storedOverClearing();
  clearedBeforeEnd();
  choiceCleared(true);
  choose(nullptr);
  choose(list);
  usedAgain();
  inLoop(nodes);
  show("second copy", nodes.back());
  behindDestructor(nodes);
  readByReference();
  readByFinally();
  kept = nullptr;
}
