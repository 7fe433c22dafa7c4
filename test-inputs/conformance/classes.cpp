// RUN: %behaves
// Pointers to classes derived from arc::Object are managed wherever C++ lets them stand.
#include "probe.h"
#include <stdexcept>
#include <vector>

class ARC_OBJECT Node;
static Node *root;

struct Tagged {
  int tag = 7;
  virtual ~Tagged() = default;
};

class Node : public Probe {
public:
  using Probe::Probe;
  ~Node() override { std::printf("%s: parent is %s\n", name, nameOf(parent)); }
  virtual Node *first() { return children.empty() ? nullptr : children.front(); }
  Node *add(Node *child) {
    child->parent = this;
    children.push_back(child);
    return this;
  }
  Node *__weak parent;
  std::vector<Node *> children;
};

struct Leaf final : Tagged, Node {
  using Node::Node;
  Leaf *first() override { return new Leaf("made by leaf"); }
};

struct Refuses : Probe {
  id member = make("member");
  Refuses() : Probe("refuses") { throw std::runtime_error("no"); }
};

template <class T> static T *pass(T *pointer) {
  T *copy = pointer;
  return copy;
}

int main() {
  __autoreleasepool {
    root = new Node("root");
    root->add(new Leaf("leaf"));
    auto *leaf = dynamic_cast<Leaf *>(root->first());
    const Node *view = leaf;
    __weak Leaf *watcher = pass(leaf);
    std::printf("%s %d %s\n", view->name, watcher->tag, leaf->parent->name);
    int number = 3;
    std::printf("%d\n", *pass(&number));
    show("virtual", root->first()->first());
    root = nullptr;
    show("parent", leaf->parent);
    leaf = nullptr;
    view = nullptr;
    show("watcher", watcher);
    try {
      new Refuses;
    } catch (const std::runtime_error &) {
      say("caught");
    }
  }
}
