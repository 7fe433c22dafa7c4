// RUN: arc-rewrite --check -w %s && arc-rewrite --check -w -O %s
// The output differs from the input in each of these, and is right.
#include <algorithm>
#include <arc/arc.h>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <variant>
#include <vector>

struct Node : arc::Object {
  int value = 0;
  Node *self();
};
struct Leaf : Node {};

// A header that is rewritten in another way each time.
#define ELEMENT int
#define HOLDER Numbers
#include "Inputs/holder.h"
#define ELEMENT Node *
#define HOLDER Nodes
#include "Inputs/holder.h"

// An owner is not trivial in either program.
template <class T> int copies(T) {
  if constexpr (std::is_trivially_copyable_v<T> || __is_trivially_destructible(T)) return 0;
  return 1;
}
int traits(Nodes nodes) { return copies(nodes) + copies(1); }

// Lines move.
template <int line> int at() { return line; }
int lines(Node *node) { return node->value + at<__LINE__>(); }

// A macro is written out, with a lambda and a class of its own beside the rewriter's.
#define LOCALLY(node)                                                                                                  \
  do {                                                                                                                 \
    Node *copy = node;                                                                                                 \
    struct Local {                                                                                                     \
      static int of(Node *each) { return each->value; }                                                                \
    };                                                                                                                 \
    [copy] { return Local::of(copy); }();                                                                              \
  } while (false)
void macros(Node *node) { LOCALLY(node); }

// A weak read is a temporary, so it is moved where the source copies.
template <class T> struct Queue {
  void push(const T &) {}
  void push(T &&) {}
};
void moves(Queue<Node *> &queue, Node *node) {
  __weak Node *watcher = node;
  queue.push(watcher);
}

// The rewritten calls nest deeper than Clang allows by default.
#define TEN ->self()->self()->self()->self()->self()->self()->self()->self()->self()->self()
#define HUNDRED TEN TEN TEN TEN TEN TEN TEN TEN TEN TEN
void chain(Node *node) { node HUNDRED HUNDRED; }

// A library takes other paths for elements that are not trivial.
struct ByValue {
  bool operator()(const Node *left, const Node *right) const { return left->value < right->value; }
};
struct Entry {
  Entry(Node *node) : node(node) {}
  Node *node;
};
void libraries(Node *node, Leaf *leaf, Node *__unsafe_unretained raw) {
  std::vector<Node *> nodes{node, leaf};
  std::stable_sort(nodes.begin(), nodes.end(), ByValue());
  std::swap(nodes[0], node);
  std::set<Node *, ByValue> set(nodes.begin(), nodes.end());
  std::map<int, Node *> map;
  map.insert(std::make_pair(1, leaf));
  std::variant<int, Node *> variant = leaf;
  std::function<void(Node *)> call = [](Node *) {};
  auto entry = std::make_unique<Entry>(leaf);
  std::vector<Node *__unsafe_unretained> unowned{raw};
  auto pair = std::make_pair(raw, 1);
}
