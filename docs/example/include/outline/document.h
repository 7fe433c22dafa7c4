#pragma once

#include "node.h"

struct OUTLINE_EXPORT Observer : virtual arc::Object {
  virtual void changed(const char *how, Node *node) = 0;
};

/// A tree of headings whose every change can be undone.
class OUTLINE_EXPORT Document : public arc::Object {
public:
  Node *root() const { return root_; }
  /// The node on a line of the printed outline, or null. Line 0 is the root.
  Node *nodeAt(int line) const;

  void add(Node *parent, Node *child);
  void remove(Node *node);
  void rename(Node *node, const std::string &title);

  /// False if there is nothing to undo.
  bool undo();
  /// Lets go of the history, and so of the removed nodes that it kept.
  void forgetHistory() { history_.clear(); }

  /// An observer is not kept alive, and need not unsubscribe.
  void observe(Observer *observer) { observers_.push_back(observer); }

private:
  using Undo = void (^)();

  void record(const char *how, Node *node, Undo undo);
  void announce(const char *how, Node *node);

  Node *root_ = new Node("Outline");
  std::vector<Undo> history_;
  std::vector<Observer * __weak> observers_;
};
