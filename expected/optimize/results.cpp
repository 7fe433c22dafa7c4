#define ARC_REWRITTEN // by arc-rewrite
// RUN: %golden -O
// RUN: %behaves
// Results of known callees go without the return-value pair, and a getter's without a retain.
#include "Inputs/node.h"

struct List {
  Node *first() const { return arc::lend(head); }
  Node *second() const { return arc::lend(ARC_BORROW(first())->next); }
  Node *either(bool isFirst) const { return arc::lend(isFirst ? ARC_BORROW(first()) : ARC_BORROW(second())); }
  virtual Node *any() const { return arc::lend(head); }
  Node *pop() {
    Node *node = objc_retain(head);
    objc_storeStrong(&head, node->next);
    return objc_autoreleaseReturnValue(node);
  }
  arc::Strong<Node *> head =
      arc::adopt(new Node("a", arc::temporary(new Node("b", arc::temporary(new Node("c")).get())).get()));
};

struct Fresh : List {
  Node *any() const override { return objc_autoreleaseReturnValue(new Node("fresh")); }
};

static Node *last(Node *list) { return list->next ? last(list->next) : list; }
static Node *create(const char *name) { return new Node(name); }
// Its address is taken, so it keeps the convention of its type.
static Node *pointedTo() { return objc_autoreleaseReturnValue(new Node("pointed to")); }

void reads(const List &list) {
  show("first", ARC_BORROW(list.first()));
  show("second", ARC_BORROW(list.second()));
  show("either", ARC_BORROW(list.either(false)));
  show("last", last(list.head));
}

const char *clear(List &list) {
  objc_storeStrong(&list.head, nullptr);
  return "cleared";
}

// The result must last while the same expression releases its owner.
void releasesOwner(List &list) { (arc::temporary(objc_retain(ARC_BORROW(list.first()))), say(clear(list))); }

void keeps(List &list) {
  Node *node = objc_retain(ARC_BORROW(list.first()));
  ARC_GUARD(nodeGuard, objc_release(node));
  clear(list);
  show("kept", node);
  objc_release(nodeGuard.take(node));
}

void mayBeFresh(const List &list) {
  auto node = objc_retainAutoreleasedReturnValue(list.any());
  ARC_GUARD(nodeGuard, objc_release(node));
  show("virtual", node);
  objc_release(nodeGuard.take(node));
}

int main() {
  Fresh one, two;
  reads(one);
  mayBeFresh(one);
  auto node = objc_retainAutoreleasedReturnValue(one.pop());
  show("popped", node);
  objc_release(node);
  releasesOwner(one);
  keeps(two);
  auto node2 = create("created");
  show("created", node2);
  objc_release(node2);
  Node *(*pointer)() = pointedTo;
  auto node3 = objc_retainAutoreleasedReturnValue(pointer());
  show("indirect", node3);
  objc_release(node3);
  std::printf("%zu in the pool\n", arc::poolSize());
}
