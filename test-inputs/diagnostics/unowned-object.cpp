// RUN: %diagnoses
#include "Inputs/node.h"
#include <memory>
#include <vector>

struct Tagged {
  virtual ~Tagged() = default;
};
struct Leaf : Node, Tagged {};

static std::vector<id> registry;
struct Registered : Node {
  Registered() { registry.push_back(this); }
};

struct Table {
  Node *__weak delegate;
  Node *source;
  Table() : delegate(new Node) {}                // expect: arc-unowned-object {__weak 'delegate'}
  void setDelegate(Node *node) { delegate = node; } // note: {stored here}
  void setBoth(Node *node) { delegate = source = node; }
  Node *newNode();
  Node *copySource() { return source; }
  Node *newOrShared(bool shares) {
    if (shares) return source;
    return new Node;
  }
  Node *current();
};

Node *configured() {
  if (registry.empty()) return nullptr;
  Node *node = new Node;
  node->touch();
  return node;
}

Node *remembered() {
  Node *node = new Node;
  registry.push_back(node);
  return node;
}

Tagged *unowned(Table &table, bool which, std::vector<Node *__weak> &watchers, std::vector<Tagged *> &tags) {
  Node *__weak weak = new Node;                           // expect: arc-unowned-object
  __unsafe_unretained auto raw = arc::allocInit<Node>(); // expect: arc-unowned-object
  weak = Node::create();                                  // expect: arc-unowned-object
  weak = configured();                                    // expect: arc-unowned-object
  weak = which ? table.newNode() : nullptr;               // expect: arc-unowned-object
  table.setDelegate(new Node);                            // expect: arc-unowned-object
  watchers.push_back(new Node);                           // expect: arc-unowned-object
  Tagged *tagged = new Leaf;                              // expect: arc-unowned-object {'Tagged *'}
  tags.push_back(new Leaf);                               // expect: arc-unowned-object
  std::unique_ptr<Tagged> unique(arc::allocInit<Leaf>()); // expect: arc-unowned-object
  void *context = (__bridge void *)new Node;              // expect: arc-unowned-object
  return new Leaf;                                        // expect: arc-unowned-object
}

void inspect(Tagged *tagged);

void owned(Table &table, std::vector<Node *> &nodes, int value) {
  Node *strong = new Node;
  Node *__weak weak = strong;
  strong = weak = new Node;
  weak = strong = new Node;
  weak = table.current();
  weak = table.copySource();
  weak = table.newOrShared(true);
  weak = remembered();
  weak = new Registered;
  Node *__autoreleasing pooled = new Node;
  Action __unsafe_unretained block = ^{ use(value); };
  void *context = (__bridge_retained void *)new Node;
  table.setBoth(new Node);
  nodes.push_back(new Node);
  nodes = std::vector<Node *>(2, new Node);
  inspect(new Leaf);
}
