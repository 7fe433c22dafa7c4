#include <arc/arc.h>

struct Node : arc::Object {
  static Node *create();
  bool empty() const noexcept;
  void print() const noexcept;
  void (^onChange)() = nullptr;
};

void visit() noexcept {
  Node *node = Node::create();
  Node *__weak watcher = node;
  __autoreleasepool {
    if (node->empty()) return;
    node->print();
  }
}

void watch(Node *node) noexcept {
  node->onChange = ^{ node->print(); };
}
