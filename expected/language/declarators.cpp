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
static arc::Block<Maker()> makerOfMakers = arc::globalBlock([] { return objc_autoreleaseReturnValue(arc::globalBlock([](const char *name) { return objc_autoreleaseReturnValue(objc_retainAutoreleasedReturnValue(create(name))); })); });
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
  objc_release(block); blockGuard.dismiss();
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
  Pair pair = {arc::adopt(objc_retain(a)), arc::adopt(objc_retain(c))};
  arc::Plain<decltype(a->left)> fromMember = objc_retain(d);
  ARC_GUARD(fromMemberGuard, objc_release(fromMember));
  __typeof__(a) weakCopy;
  objc_initWeak(&weakCopy, a);
  ARC_GUARD(weakCopyGuard, objc_destroyWeak(&weakCopy));
  __typeof__(weakCopy) strongAgain = objc_loadWeakRetained(&weakCopy);
  ARC_GUARD(strongAgainGuard, objc_release(strongAgain));
  auto *deduced = objc_retain(objc_storeStrong(arc::ValueFirst{arc::adopt(objc_retainAutoreleasedReturnValue(create("left"))), &a->left}));
  ARC_GUARD(deducedGuard, objc_release(deduced));
  const auto *readOnly = objc_retain(a->left);
  ARC_GUARD(readOnlyGuard, objc_release(readOnly));
  auto &reference = a->right;
  arc::Strong<Node *> &pointerReference = a->cache;
  arc::Weak<Node *> const constant = d;
  static const Node *const once = objc_retainAutoreleasedReturnValue(create("static"));
  objc_storeStrong(&reference, arc::adopt(objc_retainAutoreleasedReturnValue(create("right"))));
  objc_storeStrong(&pointerReference, e);
  for (arc::Strong<Node *> from = arc::adopt(objc_retain(a)), to = arc::adopt(objc_retain(a->left)); to; objc_storeStrong(&to, to->left)) show("pair", from), show("pair", to);
  for (const Node *each : {arc::adopt(objc_retain(plain)), arc::adopt(objc_retain(fromMember)), arc::adopt(objc_retain(strongAgain)), arc::adopt(objc_retain(deduced)), arc::adopt(objc_retain(pair[1]))}) {
    objc_retain(each);
    ARC_GUARD(eachGuard, objc_release(each));
    say(each->name);
    objc_release(each); eachGuard.dismiss();
  }
  show("weak", arc::temporary(objc_loadWeakRetained(&b))), show("watcher", arc::temporary(objc_loadWeakRetained(&watcher))), show("constant", arc::temporary(objc_loadWeakRetained(&constant)));
  say(readOnly->name), say(once->name);
}

int main() {
  locals();
  Node *node = objc_retainAutoreleasedReturnValue(arc::temporary(objc_retainAutoreleasedReturnValue(makerOfMakers()))("made"));
  Factory factory = create;
  objc_storeStrong(arc::ValueFirst{arc::adopt(objc_retainAutoreleasedReturnValue(factory("child"))), &childOf(node)});
  objc_storeWeak(&Node::watched, objc_storeWeak(&declaredFirst, objc_storeStrong(&Node::shared, arc::adopt(objc_retainAutoreleasedReturnValue(trailing(node))))));
  objc_storeStrong(&slots[1], node->child);
  objc_storeStrong(arc::ValueFirst{arc::adopt(objc_retainAutoreleasedReturnValue(create("in row"))), &node->cursor[1]});
  objc_storeStrong(arc::ValueFirst{arc::globalBlock([](int n) { return 2 * n; }), &node->table[1]});
  unnamed(node, node->before, arc::temporary(objc_loadWeakRetained(&node->parent)));
  std::printf("%d %d\n", node->table[1](4), apply(arc::globalBlock([](Node *unnamed2, arc::Block<int(int)> inner) {
    objc_retain(unnamed2);
    ARC_GUARD(unnamed2Guard, objc_release(unnamed2));
    objc_retain(inner);
    ARC_GUARD(innerGuard, objc_release(inner));
    auto result3 = inner(1);
    objc_release(inner); innerGuard.dismiss();
    objc_release(unnamed2); unnamed2Guard.dismiss();
    return result3;
  })));
  objc_storeStrong(&Node::shared, objc_storeStrong(&node, nullptr));
  show("watched", arc::temporary(objc_loadWeakRetained(&Node::watched)));
  for (arc::Strong<Node *> &slot : arc::asStrong(slots)) objc_storeStrong(&slot, nullptr);
  say("end");
  objc_release(node);
}
