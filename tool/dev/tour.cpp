// A short tour. Nothing here retains or releases: the rewriter writes those calls.
#include <arc/arc.h>

#include <cstdio>

struct Node : arc::Object {
  const char *name;
  Node *child = nullptr;         // A plain pointer owns its object.
  Node *__weak parent = nullptr; // A weak one does not, so there is no cycle.

  explicit Node(const char *name) : name(name) { std::printf("  %s is made\n", name); }
  ~Node() override { std::printf("  %s dies\n", name); }
};

Node *makeFamily() {
  Node *root = new Node("root");
  root->child = new Node("leaf");
  root->child->parent = root;
  return root;
}

void owners() noexcept {
  std::puts("An object dies with its last owner, and weak pointers to it turn null:");
  Node *root = makeFamily();
  Node *leaf = root->child;
  root = nullptr;
  std::printf("  the leaf's parent is %s\n", leaf->parent ? "alive" : "null");
}

void pools() noexcept {
  std::puts("A pool keeps an object until its end:");
  __autoreleasepool {
    Node *__autoreleasing guest = new Node("guest");
    std::printf("  %s waits in the pool\n", guest->name);
  }
}

void blocks() noexcept {
  std::puts("A block owns what it captures:");
  void (^greet)() = nullptr;
  {
    Node *captive = new Node("captive");
    greet = ^{
      std::printf("  %s outlives its scope\n", captive->name);
    };
  }
  greet();
}

int main() {
  owners();
  pools();
  blocks();
}
