#include <outline/document.h>

Node *Document::nodeAt(int line) const {
  __block Node *found = nullptr;
  __block int current = 0;
  root_->walk(^(Node *node, int) {
    if (current++ == line) found = node;
  });
  return found;
}

void Document::add(Node *parent, Node *child) {
  parent->insert(child, parent->children().size());
  record("added", child, ^{
    child->detach();
  });
}

void Document::remove(Node *node) {
  Node *parent = node->parent();
  std::size_t position = node->detach();
  // From here on, this closure is the subtree's owner.
  record("removed", node, ^{
    parent->insert(node, position);
  });
}

void Document::rename(Node *node, const std::string &title) {
  std::string before = node->title;
  node->title = title;
  record("renamed", node, ^{
    node->title = before;
  });
}

bool Document::undo() {
  if (history_.empty()) return false;
  Undo last = history_.back();
  history_.pop_back();
  last();
  return true;
}

void Document::record(const char *how, Node *node, Undo undo) {
  // The document owns the closure, so a strong capture of the document would be a cycle.
  Document *__weak weakThis = this;
  history_.push_back(^{
    undo();
    if (Document *document = weakThis) document->announce("took back a change to", node);
  });
  announce(how, node);
}

void Document::announce(const char *how, Node *node) {
  for (Observer *observer : observers_)
    if (observer) observer->changed(how, node);
}
