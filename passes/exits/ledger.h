// What one function's output does about each thing that it owns, on each way out. The verifier reads it.
#pragma once

#include "exits/cleanups.h"

namespace arc::rewriter {

struct Ledger {
  /// One for each cleanup, at the same index.
  struct Account {
    CleanupIndex outer = noCleanups;
    bool owes = false; ///< A release, a pop or the end of a weak variable. C++ sees to everything else.
    bool mayUnwind = false;
    Span declaration;
    std::string name;
    std::optional<OperationIndex> opening; ///< Absent if it adopts what it is given.
    bool hasGuard = false;
    bool wouldHaveGuard = false; ///< Without `-O`.
  };

  struct Entry {
    CleanupIndex account = noCleanups;
    OperationIndex closing = 0;
    bool dismissesGuard = false;
    bool isMoved = false; ///< Its reference leaves as the result.
  };

  struct Path {
    CleanupIndex from = noCleanups, to = noCleanups;
    Span statement;
    std::vector<Entry> entries;
  };

  std::vector<Account> accounts;
  std::vector<Path> paths;
};

} // namespace arc::rewriter
