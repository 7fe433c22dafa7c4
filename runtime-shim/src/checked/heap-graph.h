// The heap at exit, as allocations and the words in them that point to others.
#pragma once

#include "checked/heap.h"
#include <unordered_set>

namespace arc::checked {

/// The search is conservative: any word that points into an allocation counts, unless it is a weak variable.
class HeapGraph {
public:
  struct Node {
    Range range;
    const Object *object = nullptr; ///< Null for other memory, such as a container's.
    bool reached = false;
  };

  struct Edge {
    Address slot;
    std::size_t target;
  };

  static constexpr std::size_t nowhere = SIZE_MAX;

  HeapGraph(const std::vector<Range> &allocations, const std::vector<const Object *> &liveObjects);

  const std::vector<Node> &nodes() const { return nodes_; }
  std::size_t nodeAt(Address address) const;

  void reachFrom(Range root);

  /// For each node that was not reached, its pointers to others of that kind, less those that cannot own their target.
  std::vector<std::vector<Edge>> owningEdges() const;

private:
  template <class Visit> void forEachPointer(Range range, Visit visit) const;

  std::vector<Node> nodes_;
  std::unordered_set<Address> weakCells_;
};

} // namespace arc::checked
