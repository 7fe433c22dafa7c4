// The twins of workloads.cpp, for each peer: parameters by reference, moves where they can be, and owning cursors.
#include "bench.h"
#include "peers.h"

#include <functional>
#include <vector>

namespace peer {

template <class S> struct Tree : S::template Base<Tree<S>> {
  OWNER(Tree) left, right;
};

template <class S> OWNER(Tree<S>) buildTree(int depth) {
  auto tree = S::template make<Tree<S>>();
  if (depth > 0) {
    tree->left = buildTree<S>(depth - 1);
    tree->right = buildTree<S>(depth - 1);
  }
  return tree;
}

template <class S> long countNodes(PARAMETER(Tree<S>) tree) {
  return tree ? 1 + countNodes<S>(S::share(tree->left)) + countNodes<S>(S::share(tree->right)) : 0;
}

template <class S> struct Trees {
  long run() { return countNodes<S>(S::share(buildTree<S>(treeDepth))); }
};
BENCH_PEERS("trees", Trees);

template <class S> struct Link : S::template Base<Link<S>> {
  Link(long value, OWNER(Link) next) : value(value), next(std::move(next)) {}
  long value;
  OWNER(Link) next;
};

template <class S> struct Entry : S::template Base<Entry<S>> {
  int key = 0;
  OWNER(Entry) less, more;
};

template <class S> long sumList(PARAMETER(Link<S>) list) {
  long sum = 0;
  for (auto link = list; link; link = S::share(link->next)) sum += link->value;
  return sum;
}

template <class S> OWNER(Entry<S>) buildIndex(int first, int end) {
  if (first == end) return nullptr;
  auto entry = S::template make<Entry<S>>();
  entry->key = (first + end) / 2;
  entry->less = buildIndex<S>(first, entry->key);
  entry->more = buildIndex<S>(entry->key + 1, end);
  return entry;
}

template <class S> int depthOf(PARAMETER(Entry<S>) index, int key) {
  int depth = 0;
  for (auto entry = index; entry && entry->key != key; entry = S::share(key < entry->key ? entry->less : entry->more))
    ++depth;
  return depth;
}

template <class S> long sumKeys(PARAMETER(Entry<S>) entry) {
  return entry ? entry->key + sumKeys<S>(S::share(entry->less)) + sumKeys<S>(S::share(entry->more)) : 0;
}

template <class S> struct ListWalk {
  ListWalk() {
    for (int value = 0; value < listLength; ++value) list = S::template make<Link<S>>(value, std::move(list));
  }
  long run() { return sumList<S>(S::share(list)); }
  OWNER(Link<S>) list;
};
BENCH_PEERS("list-walk", ListWalk);

template <class S> struct Walks : ListWalk<S> {
  long run() {
    long sum = sumList<S>(S::share(this->list)) + sumKeys<S>(S::share(index));
    for (int each = 0; each < searchKeys; ++each) sum += depthOf<S>(S::share(index), scatteredKey(each));
    return sum;
  }
  OWNER(Entry<S>) index = buildIndex<S>(0, searchKeys);
};
BENCH_PEERS("walks", Walks);

struct Mesh {
  int triangles = 12;
};

struct Material {
  int passes = 2;
};

/// Getters that return a reference to the pointer: no count changes, but the result dangles once the member does.
struct SharedByReference : Shared {};
template <class S, class T>
using Got = std::conditional_t<std::is_same_v<S, SharedByReference>, PARAMETER(T), POINTER(T)>;

template <class S> class SceneNode {
public:
  SceneNode(int offset, PARAMETER(Mesh) mesh, PARAMETER(Material) material)
      : offset_(offset), mesh_(mesh), material_(material) {}

  POINTER(SceneNode) parent() const { return S::lock(parent_); }
  Got<S, Mesh> mesh() const { return mesh_; }
  Got<S, Material> material() const { return material_; }
  const std::vector<OWNER(SceneNode)> &children() const { return children_; }
  long position() const { return position_; }

  static void add(PARAMETER(SceneNode) parent, OWNER(SceneNode) child) {
    child->parent_ = parent;
    parent->children_.push_back(std::move(child));
  }

  void place() {
    position_ = offset_;
    if (auto above = parent()) position_ += above->position();
    for (const auto &child : children_) child->place();
  }

private:
  long offset_, position_ = 0;
  WEAK(SceneNode) parent_ = {};
  POINTER(Mesh) mesh_;
  POINTER(Material) material_;
  std::vector<OWNER(SceneNode)> children_;
};

template <class S> OWNER(SceneNode<S>) buildScene(int depth, PARAMETER(Mesh) mesh, PARAMETER(Material) material) {
  auto node = S::template make<SceneNode<S>>(depth, mesh, material);
  for (int each = 0; depth > 0 && each < sceneFanOut; ++each)
    SceneNode<S>::add(S::share(node), buildScene<S>(depth - 1, mesh, material));
  return node;
}

template <class S> long drawCost(PARAMETER(SceneNode<S>) node) {
  long cost = node->position() + node->mesh()->triangles * node->material()->passes;
  for (const auto &child : node->children()) cost += drawCost<S>(S::share(child));
  return cost;
}

template <class S> struct Scene {
  long run() {
    root->place();
    return drawCost<S>(S::share(root));
  }
  OWNER(Mesh) mesh = S::template make<Mesh>();
  OWNER(Material) material = S::template make<Material>();
  OWNER(SceneNode<S>) root = buildScene<S>(sceneDepth, S::share(mesh), S::share(material));
};
BENCH_WEAK_PEERS("scene", Scene);
BENCH_CASE("scene/shared-by-reference", Scene<SharedByReference>);

struct Observer {
  virtual ~Observer() = default;
  virtual long notify(long event) = 0;
};

struct Counter : Observer {
  long notify(long event) override { return total += event; }
  long total = 0;
};

template <class S> struct Observers {
  Observers() {
    for (int each = 0; each < observerCount; ++each) replace(each);
  }

  void replace(int index) {
    owners[index] = S::template make<Counter>();
    watchers[index] = S::share(owners[index]);
  }

  long run() {
    replace(++events % observerCount);
    long sum = 0;
    for (const auto &watcher : watchers)
      if (auto observer = S::lock(watcher)) sum += observer->notify(events);
    return sum;
  }

  std::vector<OWNER(Observer)> owners = std::vector<OWNER(Observer)>(observerCount);
  std::vector<WEAK(Observer)> watchers = std::vector<WEAK(Observer)>(observerCount);
  unsigned events = 0;
};
BENCH_WEAK_PEERS("observers", Observers);

template <class S> struct Account : S::template Base<Account<S>> {
  long balance = 0;
};

using Task = std::function<void()>;

template <class S> void postDeposits(std::vector<Task> &queue, PARAMETER(Account<S>) account) {
  for (long amount = 0; amount < queueLength; ++amount)
    queue.emplace_back([account = account, amount] { account->balance += amount; });
}

template <class S> struct Closures {
  long run() {
    postDeposits<S>(queue, S::share(account));
    for (const Task &task : queue) task();
    queue.clear();
    return account->balance;
  }
  OWNER(Account<S>) account = S::template make<Account<S>>();
  std::vector<Task> queue;
};
BENCH_PEERS("closures", Closures);

} // namespace peer
