// What runs before what, read off the nesting of statements. It looks forwards, unless asked about a loop.
#pragma once

#include "checks/analysis/index.h"

namespace arc::rewriter::checks {

class Order {
public:
  explicit Order(const Index &index);

  /// Whatever lies between `position` and the result runs only after `position` has.
  Position dominatedUntil(Position position) const { return facts[position].branchEnd; }
  bool dominates(Position first, Position second) const { return first < second && second < dominatedUntil(first); }
  bool mayReach(Position first, Position second) const;
  /// True if, after the statement at `position`, the loop around it may begin another round.
  bool mayGoRound(Position position, Position loop) const;
  /// True if control never comes out of the statement's end.
  bool leaves(Position position) const { return facts[position].target != position; }

  /// Visits those of the sorted `positions` that control may come to after the statement at `from`, until `visit`
  /// returns false.
  void forEachAfter(Position from, llvm::ArrayRef<Position> positions, llvm::function_ref<bool(Position)> visit) const;

private:
  struct Facts {
    Position branchEnd = 0;
    /// The statement after which control goes on: itself, a loop or switch that it leaves, or `nowhere`.
    Position target = nowhere;
    /// Control runs straight on until `runEnd`, and then goes on after the statement `runTarget`.
    Position runEnd = nowhere, runTarget = nowhere;
  };

  Position targetOf(Position position) const;
  void describeChildren(Position parent);
  void describeSequence(Position parent);
  /// The first position from `wanted` on that control comes to. `cursor` is the statement that it has got to.
  Position advance(Position &cursor, Position wanted) const;

  const Index &index;
  std::vector<Facts> facts;
};

} // namespace arc::rewriter::checks
