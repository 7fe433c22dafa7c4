#pragma once

#include "export.h"

#include <arc/arc.h>

#include <string>
#include <vector>

/// A heading, and the headings below it.
class OUTLINE_EXPORT Node : public arc::Object {
public:
  explicit Node(std::string title);
  ~Node() override;

  /// How many nodes exist.
  static int population();

  /// A copy of the whole subtree. Its name makes the result +1.
  Node *copyTree() const;

  void insert(Node *child, std::size_t position);
  /// Takes this node out of its parent, and returns the position that it had.
  std::size_t detach();

  Node *parent() const { return parent_; }
  const std::vector<Node *> &children() const { return children_; }

  /// Visits this node and all below it, parents first.
  void walk(ARC_NOESCAPE void (^visit)(Node *node, int depth), int depth = 0);

  std::string title;

private:
  Node *__weak parent_ = nullptr;
  std::vector<Node *> children_;
};
