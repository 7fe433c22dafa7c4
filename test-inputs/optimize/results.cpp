// RUN: %golden -O
// RUN: %behaves
// Results of known callees go without the return-value pair, and a getter's without a retain.
#include "Inputs/node.h"

struct List {
  Node *first() const { return head; }
  Node *second() const { return first()->next; }
  Node *either(bool isFirst) const { return isFirst ? first() : second(); }
  virtual Node *any() const { return head; }
  Node *pop() {
    Node *node = head;
    head = node->next;
    return node;
  }
  Node *head = new Node("a", new Node("b", new Node("c")));
};

struct Fresh : List {
  Node *any() const override { return new Node("fresh"); }
};

static Node *last(Node *list) { return list->next ? last(list->next) : list; }
static Node *create(const char *name) { return new Node(name); }
// Its address is taken, so it keeps the convention of its type.
static Node *pointedTo() { return new Node("pointed to"); }

void reads(const List &list) {
  show("first", list.first());
  show("second", list.second());
  show("either", list.either(false));
  show("last", last(list.head));
}

const char *clear(List &list) {
  list.head = nullptr;
  return "cleared";
}

// The result must last while the same expression releases its owner.
void releasesOwner(List &list) { (list.first(), say(clear(list))); }

void keeps(List &list) {
  Node *node = list.first();
  clear(list);
  show("kept", node);
}

void mayBeFresh(const List &list) { show("virtual", list.any()); }

int main() {
  Fresh one, two;
  reads(one);
  mayBeFresh(one);
  show("popped", one.pop());
  releasesOwner(one);
  keeps(two);
  show("created", create("created"));
  Node *(*pointer)() = pointedTo;
  show("indirect", pointer());
  std::printf("%zu in the pool\n", arc::poolSize());
}
