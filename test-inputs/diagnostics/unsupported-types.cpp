// RUN: %diagnoses
#include "Inputs/node.h"
#include <atomic>
#include <map>
#include <memory>
#include <set>
#include <unordered_map>
#include <vector>

struct Owner {
  std::atomic<Node *> current;                // expect: arc-unsupported {std::mutex}
  std::atomic<Action> action;                 // expect: arc-unsupported
  std::set<Node *__weak> observers;           // expect: arc-unsupported {weak key}
  std::map<__weak Node *, int> counts;        // expect: arc-unsupported {weak key}
  std::set<std::pair<int, id __weak>> ranked; // expect: arc-unsupported {weak key}
};

void expressions(Node *__strong *slot) {
  __atomic_load_n(slot, __ATOMIC_RELAXED); // expect: arc-unsupported
}

template <class T> struct Pimpl {
  std::atomic<T *> object; // expect: arc-unsupported
};
Pimpl<int> number;
Pimpl<Node> node; // note: {in the instantiation}

struct Allowed {
  std::unique_ptr<Node> unique;
  std::weak_ptr<Node> weak;
  std::vector<std::shared_ptr<Node>> nested;
  std::unique_ptr<Node *[]> slots;
  std::shared_ptr<std::vector<Node *>> list;
  std::atomic<Node *__unsafe_unretained> raw;
  std::set<Node *> strongKeys;
  std::unordered_map<int, Node *__weak> weakValues;
};
