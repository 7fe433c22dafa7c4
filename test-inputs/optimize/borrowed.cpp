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

void printAll(const std::vector<Node *> &nodes) {
  for (Node *node : nodes) show("element", node);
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
  if (Node *second = list->next) show("second", second);
  list->next = nullptr;
}

// `alias` needs nothing, whatever is released, for `owner` outlives it.
void lender() {
  Node *owner = new Node("owner", new Node("tail"));
  Node *alias = owner;
  detach(alias);
  show("alias", alias);
}

// Every caller is in sight, and holds its argument.
static void shorten(Node *list) {
  list->next = nullptr;
  show("shortened", list);
}

// A constructor that throws destroys its members, but only after it has let go of its parameters.
struct Path {
  explicit Path(Node *start) : start(start) {}
  Node *start;
  std::vector<Node *> rest;
};

void ignores(Node *unused) {}

int main() {
  Node *list = new Node("a", new Node("b", new Node("c")));
  std::printf("%d %d %s\n", length(list), hasCycle(list), joined(list).c_str());
  printAll({list, list->next});
  lender();
  shorten(list);
  shorten(new Node("temporary"));
  ignores(list);
  show("path", Path(list).start);
}
