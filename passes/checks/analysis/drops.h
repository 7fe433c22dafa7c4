// Where a variable or member may let go of what it holds. A closure that is taken back in time does no harm.
#pragma once

#include "checks/analysis/order.h"
#include "checks/analysis/places.h"

namespace arc::rewriter::checks {

class Drops {
public:
  Drops(const Index &index, const Order &order, const Places &places) : index(index), order(order), places(places) {}

  /// The first position after `from` and before `end` where `place` may be dropped, here or in a callee.
  Position firstAfter(const Place &place, Position from, Position end) const;
  /// Where the body, or a function that it calls, may drop it.
  llvm::ArrayRef<Position> mayDropIn(const Place &place, const Body &body) const;
  bool isDroppedIn(const Place &place, const Body &body) const { return !mayDropIn(place, body).empty(); }
  /// The names and calls in [begin, end) that are seen to drop this very place, and no other of the same name.
  std::vector<Position> certainIn(const Place &place, Position begin, Position end) const;
  /// True if the callee is seen to drop it. `place` is in the caller's terms.
  bool isDroppedBy(const Invocation &call, const Place &place, unsigned depth = 0) const;
  /// True if a closure or the end of a local in the same function drops it, at a time that cannot be told.
  bool isDeferred(const Place &place, Position from) const;
  /// True if the code after `from` and before `end` waits for threads or queued tasks.
  bool waitsAfter(Position from, Position end) const;
  bool waitsIn(const Body &body) const;

private:
  struct Sites {
    std::vector<Position> immediate, deferred;
  };

  /// True if the expression is assigned to, emptied, swapped, deleted or moved from.
  bool isDropped(Position position) const;
  /// True for a call that waits, and for an atomic in the condition of a loop.
  bool isWait(Position position) const;
  void addDrops(const clang::ValueDecl *name, unsigned depth, std::vector<Position> &drops) const;
  const Sites &sitesOf(const clang::ValueDecl *holder) const;
  void addDestructions(Sites &sites) const;

  const Index &index;
  const Order &order;
  const Places &places;
  /// Under null are the waits.
  mutable std::map<const clang::ValueDecl *, Sites> known;
};

} // namespace arc::rewriter::checks
