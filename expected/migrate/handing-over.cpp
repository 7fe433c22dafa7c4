// RUN: %migrates
// Pointers that are handed on or filled in by a callee still let go at the same moments.
#include <algorithm>
#include <arc/arc.h>
#include <cstdio>
#include <memory>
#include <utility>
#include <vector>

#define DECLARE(T) struct ARC_OBJECT T; typedef T *T##Ptr
DECLARE(Node);

struct Node : arc::Object {
  explicit Node(const char *name) : name(name) {}
  ~Node() { std::printf("%s dies\n", name); }
  const char *name;
  NodePtr next;
};

struct Watcher : arc::Object {
  Watcher(NodePtr kept, Node *__weak watched) : kept(kept), watched(watched) {}
  NodePtr kept;
  Node *__weak watched;
};

static void fill(Node *__strong *out) { *out = new Node("filled"); }
static void fillBoth(NodePtr __strong both[]) { both[0] = both[1] = new Node("both"); }
static void append(NodePtr __strong *slot) {
  while (*slot) slot = &(*slot)->next;
  *slot = new Node("appended");
}

static void outParameters() {
  NodePtr node, pair[2];
  fill(&node);
  append(&node);
  node = nullptr;
  fillBoth(pair);
  pair[0] = pair[1] = nullptr;
  std::puts("emptied");
}

static void watch(Node *__weak watched) { std::printf("expired: %d\n", !watched); }

// Only a move into another shared_ptr leaves null.
static void moves() {
  auto kept = new Node("kept"), watched = new Node("watched");
  watch(std::move(watched));
  auto watcher = new Watcher(std::exchange(kept, nullptr), std::move(watched));
  std::printf("%d %d\n", kept != nullptr, watched != nullptr);
  watcher = nullptr;
  std::puts("unwatched");
}

int main() {
  outParameters();
  moves();
  std::vector<NodePtr> nodes;
  nodes.emplace_back(new Node("emplaced"));
  std::vector<Node *__unsafe_unretained> seen{nodes[0]};
  auto found = std::find(seen.begin(), seen.end(), nodes[0]);
  std::puts((*found)->name);
  nodes.clear();
  std::puts("end");
}
