// The five workloads as ordinary dialect code. peer-workloads.cpp has their twins.
#include "bench.h"

#include <arc/arc.h>

#include <vector>

// Binary trees: build one, count its nodes, and let it go.

struct Tree : arc::Object {
  Tree *left = nullptr, *right = nullptr;
};

Tree *buildTree(int depth) {
  Tree *tree = new Tree;
  if (depth > 0) {
    tree->left = buildTree(depth - 1);
    tree->right = buildTree(depth - 1);
  }
  return tree;
}

long countNodes(Tree *tree) { return tree ? 1 + countNodes(tree->left) + countNodes(tree->right) : 0; }

struct Trees {
  long run() { return countNodes(buildTree(treeDepth)); }
};
BENCH_CASE("trees/arc", Trees);

// Walks: sum a list, look up every key of a search tree, and sum that tree.

struct Link : arc::Object {
  Link(long value, Link *next) : value(value), next(next) {}
  long value;
  Link *next;
};

struct Entry : arc::Object {
  int key = 0;
  Entry *less = nullptr, *more = nullptr;
};

long sumList(Link *list) {
  long sum = 0;
  for (Link *link = list; link; link = link->next) sum += link->value;
  return sum;
}

Entry *buildIndex(int first, int end) {
  if (first == end) return nullptr;
  Entry *entry = new Entry;
  entry->key = (first + end) / 2;
  entry->less = buildIndex(first, entry->key);
  entry->more = buildIndex(entry->key + 1, end);
  return entry;
}

int depthOf(Entry *index, int key) {
  int depth = 0;
  for (Entry *entry = index; entry && entry->key != key; entry = key < entry->key ? entry->less : entry->more) ++depth;
  return depth;
}

long sumKeys(Entry *entry) { return entry ? entry->key + sumKeys(entry->less) + sumKeys(entry->more) : 0; }

struct ListWalk {
  ListWalk() {
    for (int value = 0; value < listLength; ++value) list = new Link(value, list);
  }
  long run() { return sumList(list); }
  Link *list = nullptr;
};
BENCH_CASE("list-walk/arc", ListWalk);

struct Walks : ListWalk {
  long run() {
    long sum = sumList(list) + sumKeys(index);
    for (int each = 0; each < searchKeys; ++each) sum += depthOf(index, scatteredKey(each));
    return sum;
  }
  Entry *index = buildIndex(0, searchKeys);
};
BENCH_CASE("walks/arc", Walks);

// A scene graph: each frame places every node by its weak parent, and then adds up what it costs to draw.

struct Mesh : arc::Object {
  int triangles = 12;
};

struct Material : arc::Object {
  int passes = 2;
};

class SceneNode : public arc::Object {
public:
  SceneNode(int offset, Mesh *mesh, Material *material) : offset_(offset), mesh_(mesh), material_(material) {}

  SceneNode *parent() const { return parent_; }
  Mesh *mesh() const { return mesh_; }
  Material *material() const { return material_; }
  const std::vector<SceneNode *> &children() const { return children_; }
  long position() const { return position_; }

  void add(SceneNode *child) {
    child->parent_ = this;
    children_.push_back(child);
  }

  void place() {
    position_ = offset_;
    if (SceneNode *above = parent()) position_ += above->position();
    for (const auto &child : children_) child->place();
  }

private:
  long offset_, position_ = 0;
  SceneNode *__weak parent_;
  Mesh *mesh_;
  Material *material_;
  std::vector<SceneNode *> children_;
};

SceneNode *buildScene(int depth, Mesh *mesh, Material *material) {
  SceneNode *node = new SceneNode(depth, mesh, material);
  for (int each = 0; depth > 0 && each < sceneFanOut; ++each) node->add(buildScene(depth - 1, mesh, material));
  return node;
}

long drawCost(SceneNode *node) {
  long cost = node->position() + node->mesh()->triangles * node->material()->passes;
  for (SceneNode *child : node->children()) cost += drawCost(child);
  return cost;
}

struct Scene {
  long run() {
    root->place();
    return drawCost(root);
  }
  SceneNode *root = buildScene(sceneDepth, new Mesh, new Material);
};
BENCH_CASE("scene/arc", Scene);

// Weak observers: one dies, another takes its place, and all are told of an event.

struct Observer : arc::Object {
  virtual long notify(long event) = 0;
};

struct Counter : Observer {
  long notify(long event) override { return total += event; }
  long total = 0;
};

struct Observers {
  Observers() {
    for (int each = 0; each < observerCount; ++each) replace(each);
  }

  void replace(int index) {
    owners[index] = new Counter;
    watchers[index] = owners[index];
  }

  long run() {
    replace(++events % observerCount);
    long sum = 0;
    for (Observer *observer : watchers)
      if (observer) sum += observer->notify(events);
    return sum;
  }

  std::vector<Observer *> owners = std::vector<Observer *>(observerCount);
  std::vector<Observer * __weak> watchers = std::vector<Observer * __weak>(observerCount);
  unsigned events = 0;
};
BENCH_CASE("observers/arc", Observers);

// A queue of closures: post many, each of which holds an object, then run and drop them.

struct Account : arc::Object {
  long balance = 0;
};

using Task = void (^)();

void postDeposits(std::vector<Task> &queue, Account *account) {
  for (long amount = 0; amount < queueLength; ++amount)
    queue.push_back(^{
      account->balance += amount;
    });
}

struct Closures {
  long run() {
    postDeposits(queue, account);
    for (const Task &task : queue) task();
    queue.clear();
    return account->balance;
  }
  Account *account = new Account;
  std::vector<Task> queue;
};
BENCH_CASE("closures/arc", Closures);
