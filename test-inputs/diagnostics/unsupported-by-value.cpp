// RUN: %diagnoses -- -std=c++20
#include "Inputs/node.h"
#include <algorithm>
#include <array>
#include <memory>
#include <span>
#include <vector>

void pastTheEnd(std::array<Node, 2> &wrapped, std::span<Node> view, Node *node) {
  Node plain[2];
  node = plain + 2;       // expect: arc-unsupported {arithmetic}
  node = node - 1;        // expect: arc-unsupported {arithmetic}
  node = &plain[2];       // expect: arc-unsupported {past the end}
  node = std::end(plain); // expect: arc-unsupported {past the last element}
  node = wrapped.end();   // expect: arc-unsupported
  node = view.data();     // expect: arc-unsupported
  node = std::next(node); // expect: arc-unsupported
  node = std::ranges::find(plain, 1, &Node::value); // expect: arc-unsupported
}

template <class T> T *after(T *element) {
  return element + 1; // expect: arc-unsupported
}
void instantiate(Node *node, int *number) {
  after(number);
  after(node); // note: {in the instantiation}
}

void inside(std::array<Node, 2> &wrapped, std::span<Node> view, std::vector<Node> &row, std::array<Node *, 2> &pointers) {
  Node plain[2];
  for (Node &each : plain) each.touch();
  for (Node &each : wrapped) each.touch();
  for (auto each = row.begin(); each != row.end(); ++each) each->touch();
  view.begin()->touch();
  use(&plain[1] - &plain[0]);
  use(pointers.end() - pointers.begin());
  std::ranges::max(pointers)->touch();
}

struct Deleter {
  void operator()(Node *) const {}
};
struct Tagged {
  virtual ~Tagged() = default;
};
struct Leaf : Node, Tagged {};

void deleters(Node *node) {
  std::unique_ptr<Node, Deleter> custom(new Node);   // expect: arc-unsupported {custom deleter}
  custom.reset(new Node);                            // expect: arc-unsupported {custom deleter}
  std::shared_ptr<Node> shared(new Node, Deleter()); // expect: arc-unsupported {custom deleter}
  std::unique_ptr<Tagged> unmanaged(new Leaf);       // expect: arc-unsupported {unmanaged 'Tagged'}
  custom.reset(node);
  unmanaged = std::make_unique<Leaf>();
  std::shared_ptr<Tagged> deduced(new Leaf);
  std::unique_ptr<Node> plain(new Leaf);
  plain.reset(Node::create());
}
