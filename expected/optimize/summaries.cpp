#define ARC_REWRITTEN // by arc-rewrite
// RUN: %golden -O
// RUN: %behaves
// What a function may release or throw is known through all that it calls, in whatever order they are defined.
#include "Inputs/node.h"

Node *owner;

bool isOdd(Node *list);
bool isEven(Node *list) { return !list || isOdd(list->next); }
bool isOdd(Node *list) { return list && isEven(list->next); }

// Only the far end of this recursion releases, and all three must keep their parameter.
void ping(Node *node, int turns);
void pong(Node *node, int turns);
void start(Node *node) {
  objc_retain(node);
  ARC_GUARD(nodeGuard, objc_release(node));
  ping(node, 2);
  show("start", node);
  objc_release(nodeGuard.take(node));
}
void ping(Node *node, int turns) {
  objc_retain(node);
  pong(node, turns);
  objc_release(node);
}
void pong(Node *node, int turns) {
  objc_retain(node);
  if (turns > 0) {
    ping(node, turns - 1);
    objc_release(node);
    return;
  }
  objc_storeStrong(&owner, nullptr);
  objc_release(node);
}

int countDown(int from) { return from ? countDown(from - 1) : 0; }
int failAtZero(int from) { return from ? failAtZero(from - 1) : throw 0; }

void needsNoGuard() {
  id object = make("unguarded");
  countDown(3);
  objc_release(object);
}

void needsGuard() {
  id object = make("guarded");
  ARC_GUARD(objectGuard, objc_release(object));
  failAtZero(3);
  objc_release(objectGuard.take(object));
}

// An exception passes a borrowed variable without releasing it.
void borrowsAndThrows(Node *node) {
  show("borrowed", node);
  failAtZero(1);
}

int main() {
  objc_storeStrong(&owner, arc::adopt(new Node("a", arc::temporary(new Node("b")).get())));
  std::printf("%d %d\n", isEven(owner), isOdd(owner));
  try {
    borrowsAndThrows(owner);
  } catch (int) {
    show("caught", owner);
  }
  start(owner);
  needsNoGuard();
  try {
    needsGuard();
  } catch (int) {
    say("caught");
  }
}
