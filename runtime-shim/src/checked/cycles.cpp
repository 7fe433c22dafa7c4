#include "checked/cycles.h"
#include "checked/members.h"
#include "checked/registry.h"
#include "checked/report.h"
#include "internal.h"

namespace arc::checked {
namespace {

constexpr std::size_t maxCyclesShown = 20, maxLinksShown = 12;

/// A depth-first search, in which each edge back to the current path closes a cycle.
class CycleFinder {
public:
  explicit CycleFinder(const HeapGraph &graph)
      : nodes_(graph.nodes()), edges_(graph.owningEdges()), depths_(nodes_.size(), unseen) {}

  void run() {
    for (std::size_t node = 0; node < nodes_.size(); ++node)
      if (nodes_[node].object && !nodes_[node].reached && depths_[node] == unseen) search(node);
    if (found_ > maxCyclesShown) report("and " + std::to_string(found_ - maxCyclesShown) + " more cycles");
  }

private:
  static constexpr std::size_t unseen = SIZE_MAX, finished = SIZE_MAX - 1;

  struct Step {
    std::size_t node;
    std::size_t objectsBefore;
    std::size_t edgesTaken = 0;
  };

  /// One object of a cycle, and how it holds the next.
  struct Link {
    const HeapGraph::Node *holder;
    Address member; ///< In the holder.
    Address slot;   ///< The pointer to the next object: the member itself, or a word in a container.
  };

  std::size_t objectsOnPath() const {
    return path_.empty() ? 0 : path_.back().objectsBefore + (nodes_[path_.back().node].object != nullptr);
  }

  void enter(std::size_t node) {
    depths_[node] = path_.size();
    path_.push_back({node, objectsOnPath()});
  }

  void search(std::size_t start) {
    for (enter(start); !path_.empty();) {
      Step &step = path_.back();
      if (step.edgesTaken == edges_[step.node].size()) {
        depths_[step.node] = finished;
        path_.pop_back();
        continue;
      }
      const std::size_t target = edges_[step.node][step.edgesTaken++].target, depth = depths_[target];
      if (depth == unseen) enter(target);
      // A container's nodes may point to each other without any object between them.
      else if (depth != finished && objectsOnPath() > path_[depth].objectsBefore && ++found_ <= maxCyclesShown)
        print(linksFrom(depth));
    }
  }

  std::vector<Link> linksFrom(std::size_t depth) const {
    const std::size_t length = path_.size() - depth;
    std::size_t first = 0;
    while (!nodes_[path_[depth + first].node].object) ++first;
    std::vector<Link> links;
    for (std::size_t index = 0; index < length; ++index) {
      const Step &step = path_[depth + (first + index) % length];
      const Address slot = edges_[step.node][step.edgesTaken - 1].slot;
      if (nodes_[step.node].object)
        links.push_back({&nodes_[step.node], slot, slot});
      else
        links.back().slot = slot;
    }
    return links;
  }

  static std::string classOf(const Link &link) { return detail::className(detail::dynamicType(link.holder->object)); }

  static std::string explain(const Link &link, const Link &next) {
    const std::string kind = classOf(link);
    std::string text = label(link.holder->object);
    if (kind == "block")
      text += " captures ";
    else
      text += " holds ";
    text += label(next.holder->object);
    if (link.slot != link.member) text += " through a container or closure";
    if (kind != "block" && kind != "__block variable")
      text += " in " + describeMember(link.holder->object, link.member - link.holder->range.begin);
    if (const Ownership *ownership = owners.find(link.slot); ownership && ownership->object == next.holder->object)
      text += mention(", stored at", ownership->stored) + quote(ownership->stored);
    return text;
  }

  static void print(const std::vector<Link> &links) {
    std::string summary, details;
    for (std::size_t index = 0; index < links.size() && index < maxLinksShown; ++index) {
      summary += classOf(links[index]) + " -> ";
      details += "\n  " + explain(links[index], links[(index + 1) % links.size()]);
    }
    if (links.size() > maxLinksShown) summary += "(" + std::to_string(links.size() - maxLinksShown) + " more) -> ";
    report("error: cycle: " + summary + classOf(links.front()) + details);
  }

  const std::vector<HeapGraph::Node> &nodes_;
  const std::vector<std::vector<HeapGraph::Edge>> edges_;
  std::vector<std::size_t> depths_; ///< A node's place on the path, or unseen, or finished.
  std::vector<Step> path_;
  std::size_t found_ = 0;
};

} // namespace

void reportCycles(const HeapGraph &graph) { CycleFinder(graph).run(); }

} // namespace arc::checked
