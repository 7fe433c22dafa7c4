#define ARC_REWRITTEN // by arc-rewrite
// RUN: %golden -O
// RUN: %behaves
// Parameters and locals that need no reference of their own.
#include "Inputs/node.h"

#include <string>
#include <vector>

int length(Node *list) {
  int count = 0;
  for (Node *node = list; node; node = node->next) ++count;
  return count;
}

bool hasCycle(Node *list) {
  for (Node *slow = list, *fast = list; fast && fast->next;) {
    slow = slow->next;
    fast = fast->next->next;
    if (slow == fast) return true;
  }
  return false;
}

void printAll(const std::vector<arc::Strong<Node *>> &nodes) {
  for (Node *node : nodes) {
    show("element", node);
  }
}

std::string joined(Node *list) {
  std::string names;
  while (list) {
    names += list->name;
    list = list->next;
  }
  return names;
}

// Only the inner scope is free of releases.
void detach(Node *list) {
  objc_retain(list);
  ARC_GUARD(listGuard, objc_release(list));
  if (Node *second = list->next) show("second", second);
  objc_storeStrong(&list->next, nullptr);
  objc_release(listGuard.take(list));
}

// `alias` needs nothing, whatever is released, for `owner` outlives it.
void lender() {
  Node *owner = new Node("owner", arc::temporary(new Node("tail")).get());
  ARC_GUARD(ownerGuard, objc_release(owner));
  Node *alias = owner;
  detach(alias);
  show("alias", alias);
  objc_release(ownerGuard.take(owner));
}

// Every caller is in sight, and holds its argument.
static void shorten(Node *list) {
  objc_storeStrong(&list->next, nullptr);
  show("shortened", list);
}

// A constructor that throws destroys its members, but only after it has let go of its parameters.
struct Path {
  explicit Path(Node *start) : start(arc::adopt(objc_retain(start))) { }
  arc::Strong<Node *> start;
  std::vector<arc::Strong<Node *>> rest;
};

void ignores(Node *unused) {
  (void)unused;
}

int main() {
  Node *list = new Node("a", arc::temporary(new Node("b", arc::temporary(new Node("c")).get())).get());
  std::printf("%d %d %s\n", length(list), hasCycle(list), joined(list).c_str());
  printAll({arc::adopt(objc_retain(list)),
      arc::adopt(objc_retain(list->next))});
  lender();
  shorten(list);
  shorten(arc::temporary(new Node("temporary")));
  ignores(list);
  show("path", Path(list).start);
  objc_release(list);
}
