#define ARC_REWRITTEN // by arc-rewrite
// RUN: %golden -O
// RUN: %behaves
// A local's last use takes its reference, where the object then dies at the same moment.
#include "Inputs/node.h"

#include <vector>

Node *kept;

Node *returned() {
  arc::Result<> handOff;
  Node *node = new Node("returned");
  ARC_AT_EXIT(nodeGuard, objc_release(node));
  Scope scope("inner");
  return handOff.offer(arc::take(node));
}

void stored(Node *list) {
  objc_retain(list);
  ARC_GUARD(listGuard, objc_release(list));
  Node *node = new Node("stored");
  arc::moveStrong(&list->next, node);
  objc_release(node);
  objc_release(listGuard.take(list));
}

void appended(std::vector<arc::Strong<Node *>> &nodes) {
  Node *node = new Node("appended");
  ARC_GUARD(nodeGuard, objc_release(node));
  nodes.push_back(arc::adopt(arc::take(node)));
  objc_release(nodeGuard.take(node));
}

void toOuterLocal() {
  Node *outer = nullptr;
  ARC_GUARD(outerGuard, objc_release(outer));
  {
    Node *inner = new Node("inner");
    arc::moveStrong(&outer, inner);
    objc_storeStrong(&kept, nullptr);
    objc_release(inner);
  }
  show("outer", outer);
  objc_release(outerGuard.take(outer));
}

Node *chosen(int which) {
  return objc_autoreleaseReturnValue(which == 0 ? new Node("chosen") : objc_retain(which == 1 ? kept : nullptr));
}

void choose(Node *other) {
  objc_retain(other);
  ARC_GUARD(otherGuard, objc_release(other));
  Node *node = other ? objc_retain(other) : objc_retainAutoreleasedReturnValue(chosen(0));
  ARC_GUARD(nodeGuard, objc_release(node));
  show("choice", node);
  objc_release(nodeGuard.take(node));
  objc_release(otherGuard.take(other));
}

// The store destroys an object whose destructor overwrites the same variable.
struct Clearing : Node {
  using Node::Node;
  ~Clearing() override { objc_storeStrong(&kept, nullptr); }
};

void storedOverClearing() {
  Node *node = new Node("survivor");
  ARC_GUARD(nodeGuard, objc_release(node));
  arc::moveStrong(&kept, node);
  say("still alive");
  objc_release(nodeGuard.take(node));
}

// None of the rest may move.

void clearedBeforeEnd() {
  Node *node = new Node("cleared");
  ARC_GUARD(nodeGuard, objc_release(node));
  objc_storeStrong(&kept, node);
  objc_storeStrong(&kept, nullptr);
  say("still alive");
  objc_release(nodeGuard.take(node));
}

void choiceCleared(bool isFresh) {
  (objc_storeStrong(&kept, isFresh ? arc::temporary(new Node("temporary")).get() : nullptr)),
      (objc_storeStrong(&kept, nullptr)), say("still alive");
}

void usedAgain() {
  Node *node = new Node("used");
  ARC_GUARD(nodeGuard, objc_release(node));
  objc_storeStrong(&kept, node);
  show("used again", node);
  objc_release(nodeGuard.take(node));
}

void inLoop(std::vector<arc::Strong<Node *>> &nodes) {
  Node *node = new Node("repeated");
  ARC_GUARD(nodeGuard, objc_release(node));
  for (int turn = 0; turn < 2; ++turn) nodes.push_back(arc::asStrong(node));
  objc_release(nodeGuard.take(node));
}

// If the vector could not grow, the object would die before `scope`.
void behindDestructor(std::vector<arc::Strong<Node *>> &nodes) {
  Node *node = new Node("behind");
  ARC_GUARD(nodeGuard, objc_release(node));
  Scope scope("scope");
  nodes.push_back(arc::asStrong(node));
}

void readByReference() {
  Node *node = new Node("referred");
  ARC_GUARD(nodeGuard, objc_release(node));
  arc::Strong<Node *> const &reference = arc::asStrong(node);
  objc_storeStrong(&kept, node);
  show("reference", reference);
  objc_release(nodeGuard.take(node));
}

Node *readByFinally() {
  Node *node = new Node("finally");
  ARC_GUARD(nodeGuard, objc_release(node));
  {
    arc::Finally finally;
    arc::Pending<arc::Strong<Node *>> pending;
    try {
      pending.keep(arc::adopt(objc_retain(node)));
      goto runFinally;
    } catch (...) {
      finally.capture();
    }
    runFinally:
    /* __finally */ {
      show("finally", node);
    }
    finally.rethrow();
    auto result = pending.take().detach();
    objc_release(nodeGuard.take(node));
    return objc_autoreleaseReturnValue(result);
  }
}

int main() {
  Node *list = objc_retainAutoreleasedReturnValue(returned());
  ARC_AT_EXIT(listGuard, objc_release(list));
  stored(list);
  std::vector<arc::Strong<Node *>> nodes;
  appended(nodes);
  toOuterLocal();
  objc_storeStrong(&kept, arc::adopt(new Clearing("clearing")));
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
  auto node = objc_retainAutoreleasedReturnValue(readByFinally());
  objc_release(node);
  objc_storeStrong(&kept, nullptr);
}
