// RUN: %migrates
// Pointers that are handed on or filled in by a callee still let go at the same moments.
#include <algorithm>
#include <cstdio>
#include <memory>
#include <vector>

#define DECLARE(T) struct T; typedef std::shared_ptr<T> T##Ptr
DECLARE(Node);

struct Node {
  explicit Node(const char *name) : name(name) {}
  ~Node() { std::printf("%s dies\n", name); }
  const char *name;
  NodePtr next;
};

struct Watcher {
  Watcher(NodePtr kept, std::weak_ptr<Node> watched) : kept(kept), watched(watched) {}
  NodePtr kept;
  std::weak_ptr<Node> watched;
};

static void fill(std::shared_ptr<Node> *out) { *out = std::make_shared<Node>("filled"); }
static void fillBoth(NodePtr both[]) { both[0] = both[1] = std::make_shared<Node>("both"); }
static void append(NodePtr *slot) {
  while (*slot) slot = &(*slot)->next;
  slot->reset(new Node("appended"));
}

static void outParameters() {
  NodePtr node, pair[2];
  fill(&node);
  append(&node);
  node.reset();
  fillBoth(pair);
  pair[0] = pair[1] = nullptr;
  std::puts("emptied");
}

static void watch(std::weak_ptr<Node> watched) { std::printf("expired: %d\n", watched.expired()); }

// Only a move into another shared_ptr leaves null.
static void moves() {
  auto kept = std::make_shared<Node>("kept"), watched = std::make_shared<Node>("watched");
  watch(std::move(watched));
  auto watcher = std::make_shared<Watcher>(std::move(kept), std::move(watched));
  std::printf("%d %d\n", kept != nullptr, watched != nullptr);
  watcher.reset();
  std::puts("unwatched");
}

int main() {
  outParameters();
  moves();
  std::vector<NodePtr> nodes;
  nodes.emplace_back(new Node("emplaced"));
  std::vector<Node *> seen{nodes[0].get()};
  auto found = std::find(seen.begin(), seen.end(), nodes[0].get());
  std::puts((*found)->name);
  nodes.clear();
  std::puts("end");
}
