// RUN: %golden -O
// RUN: %behaves
// Variables that must keep their reference. Each function takes away the other owner by a different route.
#include "Inputs/node.h"

#include <functional>
#include <memory>
#include <optional>
#include <vector>

Node *owner;

void dropOwner() { owner = nullptr; }

void byStore(Node *node) {
  owner = nullptr;
  show("store", node);
}

void byCallee(Node *node) {
  dropOwner();
  show("callee", node);
}

void byAlias(Node *node, Node *&alias) {
  alias = nullptr;
  show("alias", node);
}

struct Quiet {
  virtual void run() {}
  virtual ~Quiet() = default;
};
struct Dropping : Quiet {
  void run() override { dropOwner(); }
};

void byOverride(Node *node, Quiet &action) {
  action.run();
  show("override", node);
}

void byPointer(Node *node, void (*action)()) {
  action();
  show("pointer", node);
}

void byFunction(Node *node, const std::function<void()> &action) {
  action();
  show("std::function", node);
}

struct DropsAtEnd {
  ~DropsAtEnd() {
    dropOwner();
    say("dropped");
  }
};

void byDestructor(Node *node) {
  DropsAtEnd local;
  show("destructor", node);
}

int dropped() {
  dropOwner();
  return 0;
}
void takesDefault(int = dropped()) {}

void byDefaultArgument(Node *node) {
  takesDefault();
  show("default argument", node);
}

void byContainer(std::vector<Node *> &nodes) {
  Node *last = nodes.back();
  nodes.pop_back();
  show("container", last);
}

// To Clang, the elements are plain pointers, which it takes no code to destroy.
void byAlgorithm(std::vector<Node *> &nodes) {
  Node *first = nodes.front();
  std::ranges::destroy(nodes);
  show("algorithm", first);
}

void byOptional(std::optional<Node *> &maybe) {
  Node *node = *maybe;
  maybe.reset();
  show("optional", node);
}

struct Box {
  Node *node;
};

void byStructCopy(Box &box, const Box &empty) {
  Node *node = box.node;
  box = empty;
  show("struct copy", node);
}

void byDeleter(std::unique_ptr<Box> &box) {
  Node *node = box->node;
  box.reset();
  show("deleter", node);
}

void byPool() {
  id node;
  __autoreleasepool { node = pooled("pooled"); }
  show("pool", node);
}

// The cursor is the only owner of the rest of the list.
void byCursor() {
  Node *node = new Node("first", new Node("second"));
  while (node) {
    Node *seen = node;
    node = node->next;
    show("cursor", seen);
  }
}

// The release comes after the use in the text, but before it in the next turn.
void byLaterTurn(Node *node) {
  for (int turn = 0; turn < 2; ++turn) {
    show("turn", node);
    dropOwner();
  }
}

void byChangedLender() {
  Node *lender = new Node("lender");
  auto clear = [&] { lender = nullptr; };
  Node *copy = lender;
  clear();
  show("changed lender", copy);
}

// One caller passes what it does not hold.
static void byCareless(Node *node) {
  dropOwner();
  show("careless", node);
}

void reset(const char *name) { owner = new Node(name); }

int main() {
  for (void (*test)(Node *) : {byStore, byCallee, byDestructor, byDefaultArgument, byLaterTurn}) {
    reset("global");
    test(owner);
  }
  reset("aliased");
  byAlias(owner, owner);
  reset("overridden");
  Dropping dropping;
  byOverride(owner, dropping);
  reset("pointed");
  byPointer(owner, dropOwner);
  reset("wrapped");
  byFunction(owner, dropOwner);
  reset("unheld");
  byCareless(owner);
  byCareless(new Node("held"));

  std::vector<Node *> nodes{new Node("element")};
  byContainer(nodes);
  nodes.push_back(new Node("destroyed"));
  byAlgorithm(nodes);
  std::construct_at(nodes.data(), nullptr);
  std::optional<Node *> maybe = new Node("optional");
  byOptional(maybe);
  Box box{new Node("boxed")};
  byStructCopy(box, {});
  std::unique_ptr<Box> unique(new Box{new Node("unique")});
  byDeleter(unique);
  byPool();
  byCursor();
  byChangedLender();
}
