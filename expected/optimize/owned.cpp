#define ARC_REWRITTEN // by arc-rewrite
// RUN: %golden -O
// RUN: %behaves
// Variables that must keep their reference. Each function takes away the other owner by a different route.
#include "Inputs/node.h"

#include <functional>
#include <memory>
#include <optional>
#include <vector>

Node *owner;

void dropOwner() { objc_storeStrong(&owner, nullptr); }

void byStore(Node *node) {
  objc_retain(node);
  ARC_GUARD(nodeGuard, objc_release(node));
  objc_storeStrong(&owner, nullptr);
  show("store", node);
  objc_release(nodeGuard.take(node));
}

void byCallee(Node *node) {
  objc_retain(node);
  ARC_GUARD(nodeGuard, objc_release(node));
  dropOwner();
  show("callee", node);
  objc_release(nodeGuard.take(node));
}

void byAlias(Node *node, arc::Strong<Node *> &alias) {
  objc_retain(node);
  ARC_GUARD(nodeGuard, objc_release(node));
  objc_storeStrong(&alias, nullptr);
  show("alias", node);
  objc_release(nodeGuard.take(node));
}

struct Quiet {
  virtual void run() {}
  virtual ~Quiet() = default;
};
struct Dropping : Quiet {
  void run() override { dropOwner(); }
};

void byOverride(Node *node, Quiet &action) {
  objc_retain(node);
  ARC_GUARD(nodeGuard, objc_release(node));
  action.run();
  show("override", node);
  objc_release(nodeGuard.take(node));
}

void byPointer(Node *node, void (*action)()) {
  objc_retain(node);
  ARC_GUARD(nodeGuard, objc_release(node));
  action();
  show("pointer", node);
  objc_release(nodeGuard.take(node));
}

void byFunction(Node *node, const std::function<void()> &action) {
  objc_retain(node);
  ARC_GUARD(nodeGuard, objc_release(node));
  action();
  show("std::function", node);
  objc_release(nodeGuard.take(node));
}

struct DropsAtEnd {
  ~DropsAtEnd() {
    dropOwner();
    say("dropped");
  }
};

void byDestructor(Node *node) {
  objc_retain(node);
  ARC_GUARD(nodeGuard, objc_release(node));
  DropsAtEnd local;
  show("destructor", node);
}

int dropped() {
  dropOwner();
  return 0;
}
void takesDefault(int = dropped()) {}

void byDefaultArgument(Node *node) {
  objc_retain(node);
  ARC_GUARD(nodeGuard, objc_release(node));
  takesDefault();
  show("default argument", node);
  objc_release(nodeGuard.take(node));
}

void byContainer(std::vector<arc::Strong<Node *>> &nodes) {
  Node *last = objc_retain(nodes.back());
  ARC_GUARD(lastGuard, objc_release(last));
  nodes.pop_back();
  show("container", last);
  objc_release(lastGuard.take(last));
}

// To Clang, the elements are plain pointers, which it takes no code to destroy.
void byAlgorithm(std::vector<arc::Strong<Node *>> &nodes) {
  Node *first = objc_retain(nodes.front());
  ARC_GUARD(firstGuard, objc_release(first));
  std::ranges::destroy(nodes);
  show("algorithm", first);
  objc_release(firstGuard.take(first));
}

void byOptional(std::optional<arc::Strong<Node *>> &maybe) {
  Node *node = objc_retain(*maybe);
  ARC_GUARD(nodeGuard, objc_release(node));
  maybe.reset();
  show("optional", node);
  objc_release(nodeGuard.take(node));
}

struct Box {
  arc::Strong<Node *> node;
};

void byStructCopy(Box &box, const Box &empty) {
  Node *node = objc_retain(box.node);
  ARC_GUARD(nodeGuard, objc_release(node));
  box = empty;
  show("struct copy", node);
  objc_release(nodeGuard.take(node));
}

void byDeleter(std::unique_ptr<Box> &box) {
  Node *node = objc_retain(box->node);
  ARC_GUARD(nodeGuard, objc_release(node));
  box.reset();
  show("deleter", node);
  objc_release(nodeGuard.take(node));
}

void byPool() {
  id node = nullptr;
  ARC_GUARD(nodeGuard, objc_release(node));
  /* __autoreleasepool */ {
    void *pool = objc_autoreleasePoolPush();
    auto object = objc_retainAutoreleasedReturnValue(pooled("pooled"));
    objc_storeStrong(&node, arc::adopt(object));
    objc_autoreleasePoolPop(pool);
  }
  show("pool", node);
  objc_release(nodeGuard.take(node));
}

// The cursor is the only owner of the rest of the list.
void byCursor() {
  Node *node = new Node("first", arc::temporary(new Node("second")).get());
  ARC_GUARD(nodeGuard, objc_release(node));
  while (node) {
    Node *seen = objc_retain(node);
    ARC_GUARD(seenGuard, objc_release(seen));
    objc_storeStrong(&node, node->next);
    show("cursor", seen);
    objc_release(seenGuard.take(seen));
  }
  objc_release(nodeGuard.take(node));
}

// The release comes after the use in the text, but before it in the next turn.
void byLaterTurn(Node *node) {
  objc_retain(node);
  ARC_GUARD(nodeGuard, objc_release(node));
  for (int turn = 0; turn < 2; ++turn) {
    show("turn", node);
    dropOwner();
  }
  objc_release(nodeGuard.take(node));
}

void byChangedLender() {
  Node *lender = new Node("lender");
  ARC_GUARD(lenderGuard, objc_release(lender));
  auto clear = [&] { objc_storeStrong(&lender, nullptr); };
  Node *copy = objc_retain(lender);
  ARC_GUARD(copyGuard, objc_release(copy));
  clear();
  show("changed lender", copy);
  objc_release(copyGuard.take(copy));
  objc_release(lenderGuard.take(lender));
}

// One caller passes what it does not hold.
static void byCareless(Node *node) {
  objc_retain(node);
  ARC_GUARD(nodeGuard, objc_release(node));
  dropOwner();
  show("careless", node);
  objc_release(nodeGuard.take(node));
}

void reset(const char *name) { objc_storeStrong(&owner, arc::adopt(new Node(name))); }

int main() {
  for (void (*test)(Node *) : {byStore, byCallee, byDestructor, byDefaultArgument, byLaterTurn}) {
    reset("global");
    test(owner);
  }
  reset("aliased");
  byAlias(owner, arc::asStrong(owner));
  reset("overridden");
  Dropping dropping;
  byOverride(owner, dropping);
  reset("pointed");
  byPointer(owner, dropOwner);
  reset("wrapped");
  byFunction(owner, dropOwner);
  reset("unheld");
  byCareless(owner);
  byCareless(arc::temporary(new Node("held")));

  std::vector<arc::Strong<Node *>> nodes{arc::adopt(new Node("element"))};
  byContainer(nodes);
  nodes.push_back(arc::adopt(new Node("destroyed")));
  byAlgorithm(nodes);
  std::construct_at(nodes.data(), nullptr);
  std::optional<arc::Strong<Node *>> maybe = arc::adopt(new Node("optional"));
  byOptional(maybe);
  Box box{arc::adopt(new Node("boxed"))};
  byStructCopy(box, {});
  std::unique_ptr<Box> unique(new Box{arc::adopt(new Node("unique"))});
  byDeleter(unique);
  byPool();
  byCursor();
  byChangedLender();
}
