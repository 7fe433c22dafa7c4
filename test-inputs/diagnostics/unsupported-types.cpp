// RUN: %diagnoses
#include "Inputs/node.h"
#include <atomic>
#include <map>
#include <memory>
#include <set>
#include <unordered_map>
#include <vector>

struct Owner {
  std::unique_ptr<Node> unique;               // expect: arc-unsupported {use a plain pointer}
  std::weak_ptr<Node> weak;                   // expect: arc-unsupported {use a __weak pointer}
  std::vector<std::shared_ptr<Node>> nested;  // expect: arc-unsupported {std::shared_ptr}
  std::atomic<Node *> current;                // expect: arc-unsupported {std::mutex}
  std::atomic<Action> action;                 // expect: arc-unsupported
  std::set<Node *__weak> observers;           // expect: arc-unsupported {weak key}
  std::map<__weak Node *, int> counts;        // expect: arc-unsupported {weak key}
  std::set<std::pair<int, id __weak>> ranked; // expect: arc-unsupported {weak key}
};

struct Shared : Node, std::enable_shared_from_this<Shared> {}; // expect: arc-unsupported

void expressions(Node *__strong *slot) {
  auto made = std::make_shared<Node>(); // expect: arc-unsupported
  auto copy = made;
  std::make_unique<Node>()->touch();        // expect: arc-unsupported
  __atomic_load_n(slot, __ATOMIC_RELAXED); // expect: arc-unsupported
}

template <class T> struct Pimpl {
  std::unique_ptr<T> object; // expect: arc-unsupported
};
Pimpl<int> number;
Pimpl<Node> node; // note: {in the instantiation}

struct Allowed {
  std::unique_ptr<Node *[]> slots;
  std::shared_ptr<std::vector<Node *>> list;
  std::atomic<Node *__unsafe_unretained> raw;
  std::set<Node *> strongKeys;
  std::unordered_map<int, Node *__weak> weakValues;
};
