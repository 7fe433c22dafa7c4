// RUN: %diagnoses
#include "Inputs/node.h"
#include <new>
#include <optional>
#include <vector>

static Node global; // expect: arc-stack-object {'Node' is a managed class}

struct Holder {
  Node member; // expect: arc-stack-object
  Node *pointer;
};

void byValue(Node node); // expect: arc-stack-object
Node result();           // expect: arc-stack-object

void locals(void *memory) {
  Node node;                 // expect: arc-stack-object
  auto deduced = Node();     // expect: arc-stack-object
  Node several[2];           // expect: arc-stack-object
  std::vector<Node> list;    // expect: arc-stack-object
  std::optional<Node> maybe; // expect: arc-stack-object
  Node().touch();            // expect: arc-stack-object
  new Node[3];               // expect: arc-stack-object {of its own}
  new (memory) Node;         // expect: arc-stack-object {in place}
}

template <class T> struct Box {
  T value; // expect: arc-stack-object
};
Box<Node> *box = new Box<Node>; // note: {in the instantiation of 'Box'}

template <class T> struct Handle {
  T *pointer;
  T copyOut() const { return *pointer; }
};

struct Leaf : Node {
  Leaf() : Leaf(1) {}
  explicit Leaf(int) : Node() {}
  Leaf(const Leaf &other) : Node(other) {}
};

void allowed(const Leaf &leaf) {
  Node *copy = new Leaf(leaf);
  Node *braced = new (std::nothrow) Node{};
  Node &alias = *copy;
  Handle<Node> handle{braced};
  std::vector<Node *> list{&alias};
  use(sizeof(Node{}));
}
