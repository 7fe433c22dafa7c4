#pragma once

#include "node.h"

/// Holds one subtree. Its source counts references by hand, as code that has not been converted yet would.
class OUTLINE_EXPORT Clipboard {
public:
  static void put(const Node *tree);
  /// A copy of what was put there, or null.
  static Node *contents();
  static void clear();
};
