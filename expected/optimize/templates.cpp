#define ARC_REWRITTEN // by arc-rewrite
// -O borrows in a template what every instance can borrow, and no death moves.
// RUN: %golden -O
// RUN: %behaves
#include "probe.h"
#include <string>
#include <vector>

struct Cell : Probe {
  using Probe::Probe;
  arc::Strong<Cell *> next = nullptr;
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

template <class T> T same(T value) {
  arc::Result<T> handOff;
  ARC_RETURN_LOCAL(handOff, value);
}

template <class T> struct Box {
  arc::Slot<T *> content;
  T *get() const { return ARC_OFFER((arc::Result<T *>()), content); }
  int peek() const { return ARC_BORROW(get())->value; }
};

template <class T> int peekAt(const T &box) { return ARC_BORROW(box.get())->value; }

// One instance releases, so all hold.
template <class T, class Action> int after(T *cell, Action action) {
  ARC_HOLD(cellHeld, cell);
  action();
  return cell->value;
}

// The copy is borrowed, and the closure's own copy is not.
template <class T> auto later(T *cell) {
  ARC_HOLD(cellHeld, cell);
  T *copy = cell;
  return [copy = ARC_SLOT(copy)] { return copy->value; };
}

// The result takes the variable's reference, whatever the action releases.
template <class T, class Action> T returnedAfter(T value, Action action) {
  arc::Result<T> handOff;
  ARC_HOLD(valueHeld, value);
  action();
  ARC_RETURN_MOVED(handOff, value);
}

template <class... T> int count(T... cells) { return (0 + ... + (cells != nullptr)); }

Cell *shared;

int main() {
  objc_storeStrong(&shared, arc::adopt(new Cell("head")));
  auto cell = new Cell("tail");
  objc_storeStrong(&shared->next, arc::adopt(cell));
  PlainCell plain;
  std::printf("%d %d %d\n", sum(shared), sum(&plain),
      sum(std::vector<arc::Strong<Cell *>>{arc::adopt(objc_retain(shared))}));
  std::printf("%d %s\n", ARC_BORROW(same(shared))->value, same(std::string("text")).c_str());
  {
    Box<Cell> box{arc::adopt(objc_retain(shared))};
    std::printf("%d %d %d\n", box.peek(), peekAt(box), count(shared, &plain));
  }
  auto closure = later(shared->next.get());
  after(shared, [] {});
  after(shared, [] {
    objc_storeStrong(&shared, nullptr);
    std::puts("cleared");
  });
  std::printf("%d\n", closure());
  objc_storeStrong(&shared, arc::adopt(new Cell("returned")));
  show("result", arc::temporary(objc_retainAutoreleasedReturnValue(returnedAfter(shared, [] {
    objc_storeStrong(&shared, nullptr);
  }))));
  std::puts(returnedAfter(std::string("end"), [] {}).c_str());
}
