// RUN: %golden
// Every way to write a managed type: qualifiers in each position, aliases, and several declarators in one declaration.
#include "probe.h"
#include <initializer_list>

struct Node : Probe {
  using Probe::Probe;
  Node *left, *right;
  Node *__weak parent, *child;
  __weak Node *first, *second;
  const Node *const fixed = nullptr;
  mutable Node *cache = nullptr;
  Node *row[2], **cursor = row;
  void (^before)(), (^after)();
  int (^table[2])(int);
  static Node *shared, *__weak watched;
};
Node *Node::shared, *__weak Node::watched;

typedef Node *Plain, *__weak Watcher, *Pair[2];
using Maker = Node *(^)(const char *);
using Factory = Node *(*)(const char *);

static Node *create(const char *name) { return new Node(name); }
static Maker (^makerOfMakers)() = ^{ return ^(const char *name) { return create(name); }; };
static Node *slots[2];
extern Node *__weak declaredFirst;
Node *__weak declaredFirst;

static void unnamed(Node *, void (^)(), Node *const) {}
static auto trailing(Node *node) -> Node * { return node; }
static Node *&childOf(Node *node) { return node->child; }
static int apply(int (^block)(Node *, int (^inner)(int))) { return block(nullptr, ^(int n) { return n + 1; }); }

static void locals() {
  Node *a = create("a"), *__weak b = a, *c(create("c")), *d{create("d")}, *e{};
  Plain plain = a;
  Watcher watcher = c;
  Pair pair = {a, c};
  decltype(a->left) fromMember = d;
  __weak __typeof__(a) weakCopy = a;
  __strong __typeof__(weakCopy) strongAgain = weakCopy;
  auto *deduced = a->left = create("left");
  const auto *readOnly = a->left;
  auto &reference = a->right;
  auto *&pointerReference = a->cache;
  Node *const __weak constant = d;
  static const Node *const once = create("static");
  reference = create("right");
  pointerReference = e;
  for (Node *from = a, *to = a->left; to; to = to->left) show("pair", from), show("pair", to);
  for (const Node *each : {plain, fromMember, strongAgain, deduced, pair[1]}) say(each->name);
  show("weak", b), show("watcher", watcher), show("constant", constant);
  say(readOnly->name), say(once->name);
}

int main() {
  locals();
  Node *node = makerOfMakers()("made");
  Factory factory = create;
  childOf(node) = factory("child");
  Node::watched = declaredFirst = Node::shared = trailing(node);
  slots[1] = node->child;
  node->cursor[1] = create("in row");
  node->table[1] = ^(int n) { return 2 * n; };
  unnamed(node, node->before, node->parent);
  std::printf("%d %d\n", node->table[1](4), apply(^(Node *, int (^inner)(int)) { return inner(1); }));
  Node::shared = node = nullptr;
  show("watched", Node::watched);
  for (Node *&slot : slots) slot = nullptr;
  say("end");
}
