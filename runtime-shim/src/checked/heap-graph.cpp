#include "checked/heap-graph.h"
#include "checked/registry.h"
#include "watchers.h"
#include <algorithm>
#include <arc/runtime.h>

namespace arc::checked {
namespace {

Address wordAt(Address slot) {
  Address word;
  __builtin_memcpy(&word, reinterpret_cast<const void *>(slot), sizeof word);
  return word;
}

bool isKnownOwner(Address slot, const Object *object) {
  const Ownership *ownership = owners.find(slot);
  return ownership && ownership->object == object;
}

} // namespace

HeapGraph::HeapGraph(const std::vector<Range> &allocations, const std::vector<const Object *> &liveObjects) {
  for (const Range range : allocations) nodes_.push_back({range});
  for (const Object *object : liveObjects) {
    if (const std::size_t node = nodeAt(addressOf(object)); node != nowhere) nodes_[node].object = object;
    detail::Watchers::of(object).forEach(object, [this](const void *cell) { weakCells_.insert(addressOf(cell)); });
  }
}

std::size_t HeapGraph::nodeAt(Address address) const {
  if (nodes_.empty() || address < nodes_.front().range.begin) return nowhere;
  const auto after =
      std::partition_point(nodes_.begin(), nodes_.end(), [&](const Node &node) { return node.range.begin <= address; });
  return after[-1].range.contains(address) ? after - 1 - nodes_.begin() : nowhere;
}

template <class Visit> void HeapGraph::forEachPointer(Range range, Visit visit) const {
  constexpr Address step = sizeof(Address);
  for (Address slot = (range.begin + step - 1) / step * step; slot + step <= range.end; slot += step) {
    const std::size_t target = nodeAt(wordAt(slot));
    if (target != nowhere && !nodes_[target].reached && !weakCells_.count(slot)) visit(Edge{slot, target});
  }
}

void HeapGraph::reachFrom(Range root) {
  for (std::vector<Range> waiting{root}; !waiting.empty();) {
    const Range range = waiting.back();
    waiting.pop_back();
    forEachPointer(range, [&](Edge edge) {
      nodes_[edge.target].reached = true;
      waiting.push_back(nodes_[edge.target].range);
    });
  }
}

std::vector<std::vector<HeapGraph::Edge>> HeapGraph::owningEdges() const {
  std::vector<std::vector<Edge>> edges(nodes_.size());
  std::vector<std::size_t> knownOwners(nodes_.size());
  for (std::size_t source = 0; source < nodes_.size(); ++source) {
    if (nodes_[source].reached) continue;
    forEachPointer(nodes_[source].range, [&](Edge edge) {
      edges[source].push_back(edge);
      knownOwners[edge.target] += isKnownOwner(edge.slot, nodes_[edge.target].object);
    });
  }

  // Manual code owns through plain pointers. Such a pointer counts if the strong variables do not explain the count.
  const auto cannotOwn = [&](Edge edge) {
    const Node &target = nodes_[edge.target];
    if (!target.object || isKnownOwner(edge.slot, target.object)) return false;
    const Address pointer = wordAt(edge.slot);
    return (pointer != addressOf(target.object) && pointer != target.range.begin) ||
           knownOwners[edge.target] >= retainCount(target.object);
  };
  for (std::vector<Edge> &outgoing : edges)
    outgoing.erase(std::remove_if(outgoing.begin(), outgoing.end(), cannotOwn), outgoing.end());
  return edges;
}

} // namespace arc::checked
