// Each call that the rewriter can insert, for the tests of the views.
#include <arc/arc.h>

#include <utility>

struct Node : arc::Object {
  static Node *create();
  Node *newChild();
  Node *child;
  Node *__weak parent;
  void (^onChange)();
  void print() noexcept;

  void watch() {
    void (^show)() = ^{ print(); };
    show();
    onChange = ^{ print(); };
  }
};

void use(Node *node);
void fill(Node **node);
void consume(ARC_CONSUMED Node *node) {}

Node *locals(Node *root) {
  Node *node = /* é😀 */ Node::create(), *made = new Node;
  if (!root) return made;
  node = root->child;
  Node *moved = std::move(made);
  consume(moved);
  use(new Node);
  new Node;
  fill(&node);
  root ? fill(&node) : use(new Node);
  return node;
}

void weakly(Node *node) noexcept {
  Node *__weak watcher = node;
  Node *__weak copy = watcher;
  Node *__weak moved = std::move(copy);
  node->parent = node;
  use(watcher);
  node->onChange = ^{ use(watcher); };
  __autoreleasepool {
    Node *__autoreleasing pooled = node;
    pooled = new Node;
  }
}

void closures(Node *node, Node *other) {
  __block Node *shared = node;
  node->onChange = ^{ shared = other; };
  auto show = [node, &other] { node->print(); };
  show();
}

int handlers(Node *node) {
  try {
    throw node;
  } catch (Node *caught) {
    return 1;
  } __finally {
    node->print();
  }
}

#define TWICE(statement) statement; statement
#define HOLD(name) Node *name = Node::create()
void macros() {
  TWICE(use(Node::create()));
  HOLD(held);
}

template <class T> T generic(T value, ARC_CONSUMED T consumed) {
  T local = value->create();
  value->newChild();
  use(value->child);
  T __autoreleasing pooled = value;
  (^{ use(value); })();
  if (!value) throw consumed;
  if (local) return local;
  return value->child;
}

template <class T> ARC_RETURNS_RETAINED T retained(T value) { return value->child; }

Node *instantiate(Node *node) { return generic(retained(node), node); }

// What -O drops, and the calls that it writes instead.
struct List : arc::Object {
  List *next;
  int size = 0;
  List *rest() { return next; }
};

int sizeOfRest(List *list) { return list->rest()->size; }

int total(List *list) {
  int sum = 0;
  for (List *each = list; each; each = each->next) {
    if (each->size < 0) return -1;
    sum += each->size;
  }
  return sum;
}

void append(List *list) {
  List *last = new List;
  list->next = last;
}
