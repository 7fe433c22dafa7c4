#define ARC_REWRITTEN // by arc-rewrite
// RUN: %golden
// Every way to write a managed type: qualifiers in each position, aliases, and several declarators in one declaration.
#include "probe.h"
#include <initializer_list>

struct Node : Probe {
  using Probe::Probe;
  arc::Strong<Node *> left, right;
  arc::Weak<Node *> parent;
  arc::Strong<Node *> child;
  arc::Weak<Node *> first;
  arc::Weak<Node *> second;
  arc::Strong<const Node *> const fixed = nullptr;
  mutable arc::Strong<Node *> cache = nullptr;
  arc::Strong<Node *> row[2];
  arc::Strong<Node *> *cursor = row;
  arc::Strong<arc::Block<void()>> before, after;
  arc::Strong<arc::Block<int(int)>> table[2];
  static Node *shared;
  static arc::Weak<Node *> watched;
};
Node *Node::shared;
arc::Weak<Node *> Node::watched;

typedef Node *Plain;
typedef arc::Weak<Node *> Watcher;
typedef arc::Strong<Node *> Pair[2];
using Maker = arc::Block<Node *(const char *)>;
using Factory = Node *(*)(const char *);

static Node *create(const char *name) { return objc_autoreleaseReturnValue(new Node(name)); }
static arc::Block<Maker()> makerOfMakers = arc::globalBlock([] {
  return objc_autoreleaseReturnValue(arc::globalBlock([](const char *name) {
    auto result2 = objc_retainAutoreleasedReturnValue(create(name));
    return objc_autoreleaseReturnValue(result2);
  }));
});
static Node *slots[2];
extern arc::Weak<Node *> declaredFirst;
arc::Weak<Node *> declaredFirst;

static void unnamed(Node *unnamed2, arc::Block<void()> unnamed3, Node *const unnamed4) {
  objc_retain(unnamed2);
  objc_retain(unnamed3);
  objc_retain(unnamed4);
  objc_release(unnamed4);
  objc_release(unnamed3);
  objc_release(unnamed2);
}
static auto trailing(Node *node) -> Node * {
  objc_retain(node);
  auto result = objc_retain(node);
  objc_release(node);
  return objc_autoreleaseReturnValue(result);
}
static arc::Strong<Node *> &childOf(Node *node) {
  objc_retain(node);
  ARC_AT_EXIT(nodeGuard, objc_release(node));
  return node->child;
}
static int apply(arc::Block<int(Node *, arc::Block<int(int)> inner)> block) {
  objc_retain(block);
  ARC_GUARD(blockGuard, objc_release(block));
  auto result = block(nullptr, arc::globalBlock([](int n) { return n + 1; }));
  objc_release(blockGuard.take(block));
  return result;
}

static void locals() {
  Node *a = objc_retainAutoreleasedReturnValue(create("a"));
  ARC_GUARD(aGuard, objc_release(a));
  Node *b;
  objc_initWeak(&b, a);
  ARC_GUARD(bGuard, objc_destroyWeak(&b));
  Node *c(objc_retainAutoreleasedReturnValue(create("c")));
  ARC_GUARD(cGuard, objc_release(c));
  Node *d{objc_retainAutoreleasedReturnValue(create("d"))};
  ARC_GUARD(dGuard, objc_release(d));
  Node *e{};
  ARC_GUARD(eGuard, objc_release(e));
  Plain plain = objc_retain(a);
  ARC_GUARD(plainGuard, objc_release(plain));
  arc::Plain<Watcher> watcher;
  objc_initWeak(&watcher, c);
  ARC_GUARD(watcherGuard, objc_destroyWeak(&watcher));
  Pair pair = {arc::adopt(objc_retain(a)),
      arc::adopt(objc_retain(c))};
  arc::Plain<decltype(a->left)> fromMember = objc_retain(d);
  ARC_GUARD(fromMemberGuard, objc_release(fromMember));
  __typeof__(a) weakCopy;
  objc_initWeak(&weakCopy, a);
  ARC_GUARD(weakCopyGuard, objc_destroyWeak(&weakCopy));
  __typeof__(weakCopy) strongAgain = objc_loadWeakRetained(&weakCopy);
  ARC_GUARD(strongAgainGuard, objc_release(strongAgain));
  auto node = objc_retainAutoreleasedReturnValue(create("left"));
  auto *deduced = objc_retain(objc_storeStrong(&a->left, arc::adopt(node)));
  ARC_GUARD(deducedGuard, objc_release(deduced));
  const auto *readOnly = objc_retain(a->left);
  ARC_GUARD(readOnlyGuard, objc_release(readOnly));
  auto &reference = a->right;
  arc::Strong<Node *> &pointerReference = a->cache;
  arc::Weak<Node *> const constant = d;
  static const Node *const once = objc_retainAutoreleasedReturnValue(create("static"));
  auto node2 = objc_retainAutoreleasedReturnValue(create("right"));
  objc_storeStrong(&reference, arc::adopt(node2));
  objc_storeStrong(&pointerReference, e);
  for (arc::Strong<Node *> from = arc::adopt(objc_retain(a)),
      to = arc::adopt(objc_retain(a->left)); to; objc_storeStrong(&to, to->left))
    show("pair", from), show("pair", to);
  for (const Node *each : {arc::adopt(objc_retain(plain)),
      arc::adopt(objc_retain(fromMember)),
      arc::adopt(objc_retain(strongAgain)),
      arc::adopt(objc_retain(deduced)),
      arc::adopt(objc_retain(pair[1]))}) {
    objc_retain(each);
    ARC_GUARD(eachGuard, objc_release(each));
    say(each->name);
    objc_release(eachGuard.take(each));
  }
  auto strongB = objc_loadWeakRetained(&b);
  ARC_GUARD(strongBGuard, objc_release(strongB));
  show("weak", strongB), show("watcher", arc::temporary(objc_loadWeakRetained(&watcher))),
      show("constant", arc::temporary(objc_loadWeakRetained(&constant)));
  objc_release(strongBGuard.take(strongB));
  say(readOnly->name), say(once->name);
}

int main() {
  locals();
  auto block = objc_retainAutoreleasedReturnValue(makerOfMakers());
  Node *node = objc_retainAutoreleasedReturnValue(block("made"));
  objc_release(block);
  Factory factory = create;
  auto node2 = objc_retainAutoreleasedReturnValue(factory("child"));
  objc_storeStrong(&childOf(node), arc::adopt(node2));
  auto node3 = objc_retainAutoreleasedReturnValue(trailing(node));
  objc_storeWeak(&Node::watched,
      objc_storeWeak(&declaredFirst, objc_storeStrong(&Node::shared, arc::adopt(node3))));
  objc_storeStrong(&slots[1], node->child);
  auto node4 = objc_retainAutoreleasedReturnValue(create("in row"));
  objc_storeStrong(&node->cursor[1], arc::adopt(node4));
  objc_storeStrong(&node->table[1], arc::globalBlock([](int n) { return 2 * n; }));
  auto strongParent = objc_loadWeakRetained(&node->parent);
  unnamed(node, node->before, strongParent);
  objc_release(strongParent);
  std::printf("%d %d\n", node->table[1](4), apply(arc::globalBlock([](Node *unnamed2, arc::Block<int(int)> inner) {
    objc_retain(unnamed2);
    ARC_GUARD(unnamed2Guard, objc_release(unnamed2));
    objc_retain(inner);
    ARC_GUARD(innerGuard, objc_release(inner));
    auto result3 = inner(1);
    objc_release(innerGuard.take(inner));
    objc_release(unnamed2Guard.take(unnamed2));
    return result3;
  })));
  objc_storeStrong(&Node::shared, objc_storeStrong(&node, nullptr));
  auto strongWatched = objc_loadWeakRetained(&Node::watched);
  show("watched", strongWatched);
  objc_release(strongWatched);
  for (arc::Strong<Node *> &slot : arc::asStrong(slots)) objc_storeStrong(&slot, nullptr);
  say("end");
  objc_release(node);
}
