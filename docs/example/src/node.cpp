#include <outline/node.h>

#include <atomic>

static std::atomic<int> nodeCount;

Node::Node(std::string title) : title(std::move(title)) { ++nodeCount; }

Node::~Node() { --nodeCount; }

int Node::population() { return nodeCount; }

Node *Node::copyTree() const {
  Node *copy = new Node(title);
  for (Node *child : children_) copy->insert(child->copyTree(), copy->children_.size());
  return copy;
}

void Node::insert(Node *child, std::size_t position) {
  children_.insert(children_.begin() + position, child);
  child->parent_ = this;
}

std::size_t Node::detach() {
  Node *owner = parent_;
  parent_ = nullptr;
  std::size_t position = 0;
  while (owner->children_[position] != this) ++position;
  owner->children_.erase(owner->children_.begin() + position);
  return position;
}

void Node::walk(ARC_NOESCAPE void (^visit)(Node *node, int depth), int depth) {
  visit(this, depth);
  for (Node *child : children_) child->walk(visit, depth + 1);
}
