// -O borrows in a template what every instance can borrow, and no death moves.
// RUN: %golden -O
// RUN: %behaves
#include "probe.h"
#include <string>
#include <vector>

struct Cell : Probe {
  using Probe::Probe;
  Cell *next = nullptr;
  int value = 1;
};

struct PlainCell {
  PlainCell *next = nullptr;
  int value = 2;
};

template <class T> int sum(T *list) {
  int total = 0;
  for (T *cell = list; cell; cell = cell->next) total += cell->value;
  return total;
}

template <class T> int sum(const std::vector<T> &cells) {
  int total = 0;
  for (Cell *cell : cells) total += cell->value;
  return total;
}

template <class T> T same(T value) { return value; }

template <class T> struct Box {
  T *content;
  T *get() const { return content; }
  int peek() const { return get()->value; }
};

template <class T> int peekAt(const T &box) { return box.get()->value; }

// One instance releases, so all hold.
template <class T, class Action> int after(T *cell, Action action) {
  action();
  return cell->value;
}

// The copy is borrowed, and the closure's own copy is not.
template <class T> auto later(T *cell) {
  T *copy = cell;
  return [copy] { return copy->value; };
}

// The result takes the variable's reference, whatever the action releases.
template <class T, class Action> T returnedAfter(T value, Action action) {
  action();
  return value;
}

template <class... T> int count(T... cells) { return (0 + ... + (cells != nullptr)); }

Cell *shared;

int main() {
  shared = new Cell("head");
  shared->next = new Cell("tail");
  PlainCell plain;
  std::printf("%d %d %d\n", sum(shared), sum(&plain), sum(std::vector<Cell *>{shared}));
  std::printf("%d %s\n", same(shared)->value, same(std::string("text")).c_str());
  {
    Box<Cell> box{shared};
    std::printf("%d %d %d\n", box.peek(), peekAt(box), count(shared, &plain));
  }
  auto closure = later(shared->next);
  after(shared, [] {});
  after(shared, [] {
    shared = nullptr;
    std::puts("cleared");
  });
  std::printf("%d\n", closure());
  shared = new Cell("returned");
  show("result", returnedAfter(shared, [] { shared = nullptr; }));
  std::puts(returnedAfter(std::string("end"), [] {}).c_str());
}
