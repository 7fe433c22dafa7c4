// RUN: %behaves -- -pthread
// The standard library holds, deduces and hands out managed pointers.
#include "probe.h"
#include <algorithm>
#include <any>
#include <array>
#include <deque>
#include <functional>
#include <future>
#include <list>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <unordered_map>
#include <variant>

struct Node : Probe {
  using Probe::Probe;
  int rank() const { return name[0]; }
};

struct Describe {
  void operator()(Node *node) const { show("visited", node); }
  void operator()(int) const { say("number"); }
};

static void sequences() {
  std::deque<Node *> queue{new Node("c"), new Node("a")};
  queue.push_front(new Node("b"));
  std::ranges::sort(queue, {}, &Node::rank);
  std::list<Probe *> list(queue.begin(), queue.end());
  list.remove_if([](auto each) { return each->name[0] == 'b'; });
  std::erase_if(queue, [](const Node *each) { return each->rank() != 'c'; });
  queue.erase(std::find(queue.begin(), queue.end(), static_cast<Node *>(list.back())));
  std::array array{list.front(), list.back()};
  list.clear();
  std::span<Probe *> view = array;
  view[0] = nullptr;
  show("largest", std::max(array[1], array[1]));
  std::vector<Node *__weak> watchers{static_cast<Node *>(array[1])};
  std::vector<Node *__unsafe_unretained> raw{static_cast<Node *>(array[1])};
  for (auto each : watchers) show("watched", each);
  for (auto *each : raw) show("raw", each);
  array.fill(nullptr);
  std::erase(watchers, nullptr);
  std::printf("%zu\n", watchers.size());
}

static void tables() {
  Node *key = new Node("key");
  std::unordered_map<Node *, std::vector<id>> byKey;
  byKey[key].push_back(make("value"));
  std::set<const Node *> seen{key};
  std::map<int, Node *__weak> weak{{1, key}};
  std::printf("%zu %d\n", seen.count(key), byKey.contains(weak[1]));
  auto [position, isNew] = weak.try_emplace(2, key);
  key = nullptr;
  byKey.clear();
  show("still in the set", position->second);
  seen.clear();
  show("gone", weak.at(isNew));
}

static void holders() {
  std::variant<int, Node *> either = new Node("variant");
  std::visit(Describe(), either);
  if (Node **found = std::get_if<Node *>(&either)) *found = new Node("replaced");
  std::optional<Node *> maybe = std::get<Node *>(either);
  either = 1;
  show("or", maybe.value_or(nullptr));
  std::any any = *maybe;
  maybe = std::nullopt;
  show("any", std::any_cast<Node *>(any));
  any.reset();
  std::function<bool(id *)> fill = [](id *out) { return (*out = make("filled")) != nullptr; };
  std::function<Node *(Node *)> pass = [](Node *node) { return node; };
  auto bound = std::bind(pass, new Node("bound"));
  id filled;
  __autoreleasepool { fill(&filled); }
  show("bound", bound());
  std::future<Node *> later = std::async(std::launch::async, [] { return new Node("from a thread"); });
  show("future", later.get());
  std::packaged_task<Node *()> task([] { return new Node("from a task"); });
  std::packaged_task deduced([] { return make("from a deduced task"); });
  later = task.get_future();
  auto last = deduced.get_future();
  std::thread(std::move(task)).join();
  std::thread(std::move(deduced)).join();
  show("task", later.get());
  show("task", last.get());
  static_assert(std::is_pointer_v<decltype(filled)> && std::is_same_v<std::remove_reference_t<decltype(*maybe)>, Node *>);
}

int main() {
  sequences();
  tables();
  holders();
  say("end");
}
