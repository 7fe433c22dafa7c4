#pragma once

#include "node.h"

#include <arc/foundation.h>

#include <thread>

/// Counts words on a thread of its own.
class OUTLINE_EXPORT WordCounter : public arc::Object {
public:
  WordCounter();
  ~WordCounter() override;

  /// Counts in a snapshot, so the tree may change meanwhile. `done` runs on the caller's run loop.
  void count(const Node *tree, void (^done)(int words));

private:
  arc::RunLoop *loop_ = new arc::RunLoop;
  std::thread worker_;
};
