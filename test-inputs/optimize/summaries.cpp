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
  ping(node, 2);
  show("start", node);
}
void ping(Node *node, int turns) { pong(node, turns); }
void pong(Node *node, int turns) {
  if (turns > 0) return ping(node, turns - 1);
  owner = nullptr;
}

int countDown(int from) { return from ? countDown(from - 1) : 0; }
int failAtZero(int from) { return from ? failAtZero(from - 1) : throw 0; }

void needsNoGuard() {
  id object = make("unguarded");
  countDown(3);
}

void needsGuard() {
  id object = make("guarded");
  failAtZero(3);
}

// An exception passes a borrowed variable without releasing it.
void borrowsAndThrows(Node *node) {
  show("borrowed", node);
  failAtZero(1);
}

int main() {
  owner = new Node("a", new Node("b"));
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
