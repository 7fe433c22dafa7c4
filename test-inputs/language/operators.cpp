// RUN: %behaves
// Operators and conversions that take or return objects, written and implicit.
#include "probe.h"
#include <compare>
#include <utility>

struct Node : Probe {
  using Probe::Probe;
  int size = 3;
  Node *next = nullptr;
  Node *self() { return this; }
};

struct Handle {
  Node *node;
  constexpr Handle(Node *node) : node(node) {}
  operator Node *() const { return new Node("converted"); }
  Node *operator->() const { return new Node("arrow"); }
  Node *operator*() const { return node; }
  Node *operator[](int) const { return new Node("element"); }
  Node *operator()(Node *argument) const { return argument; }
  Handle &operator=(Node *other) {
    node = other;
    return *this;
  }
};

struct Key {
  Node *node;
  auto operator<=>(const Key &) const = default;
};

struct Fresh {
  struct Iterator {
    int index;
    Node *operator*() const { return new Node(index ? "second" : "first"); }
    void operator++() { ++index; }
    bool operator!=(const Iterator &other) const { return index != other.index; }
  };
  Iterator begin() const { return {0}; }
  Iterator end() const { return {2}; }
};

static Node *operator""_node(const char *name, size_t) { return new Node(name); }
static Node *operator+(const Key &left, const Key &) { return left.node; }
static void overloaded(Node *) { say("node"); }
static void overloaded(const void *) { say("pointer"); }
static void overloaded(bool) { say("bool"); }

int main() {
  __autoreleasepool {
    Handle handle = "handle"_node;
    Node *converted = handle;
    std::printf("%d\n", handle->size);
    show("star", *handle);
    show("index", handle[0]);
    show("call", handle(new Node("argument")));
    show("cast", static_cast<Node *>(handle));
    handle = converted;
    Key one{converted}, two{converted};
    std::printf("%d %d\n", one == two, one < two);
    show("sum", one + two);
    overloaded(one.node), overloaded(&one), overloaded(!one.node);
    for (Node *each : Fresh()) show("by value", each);
    for (const auto &each : Fresh()) show("by reference", each);
    Node *(Node::*method)() = &Node::self;
    Node *Node::*field = &Node::next;
    converted->*field = new Node("through field");
    show("through method", ((converted->*field)->*method)());
    show("elvis", converted->next->next ?: "fallback"_node);
    Node *value = ({
      Node *inner = new Node("inner"), *spare = new Node("spare");
      inner->next = spare->next;
      inner;
    });
    (value ? value->next : converted) = "assigned through ?:"_node;
    Node *__weak watcher;
    show("chained", watcher = value = std::move(value->next));
    say("end");
  }
}
