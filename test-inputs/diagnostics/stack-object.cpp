// RUN: %diagnoses
#include "Inputs/node.h"
#include <new>
#include <optional>
#include <vector>

void refused(void *memory) {
  new Node[3];       // expect: arc-stack-object {of its own}
  new Node[3][2];    // expect: arc-stack-object {of its own}
  new (memory) Node; // expect: arc-stack-object {in place}
}

template <class T> void several() {
  new T[2]; // expect: arc-stack-object
}
void instantiate() { several<Node>(); } // note: {in the instantiation of 'several'}

static Node global;

struct Holder {
  Node member;
};

Node allowed(Node parameter) {
  Node *braced = new (std::nothrow) Node{};
  Node several[2];
  std::vector<Node> list{*braced};
  std::optional<Node> maybe;
  delete new std::vector<Node>;
  Node().touch();
  return parameter;
}
