// RUN: %golden -- -Wno-missing-field-initializers
// Members, arrays and heap storage are null-initialised, copied, moved and destroyed by their ownership.
#include "probe.h"
#include <utility>

struct Pair {
  id strong;
  id __weak weak;
  int number = 0;
};

struct Holder {
  id first = make("default member");
  Scope between{"member"};
  id second;
  explicit Holder(id object) : second(object) {}
  ~Holder() { show("destructor body", second); }
  void set(id object) { second = object; }
  id get() const { return second; }
  static inline id shared;
};

static Pair byValue(Pair pair) { return pair; }

int main() {
  static_assert(sizeof(Pair) == 3 * sizeof(void *));
  {
    id target = make("target");
    Pair empty;
    show("empty", empty.strong);
    Pair one{make("one"), target};
    Pair named{.strong = vend("named"), .number = 2};
    Pair copy = one;
    Pair moved = std::move(one);
    show("moved from", one.strong);
    named = byValue(copy);
    auto [strong, weak, number] = named;
    target = nullptr;
    show("weak copy", weak);
    show("strong copy", strong);
  }
  {
    Holder holder(make("second"));
    holder.set(vend("replacement"));
    show("get", holder.get());
    id __strong Holder::*member = &Holder::first;
    holder.*member = make("through member pointer");
    Holder::shared = make("static member");
    Holder::shared = nullptr;
  }
  {
    id grid[2][2] = {{make("0,0")}, {make("1,0"), make("1,1")}};
    grid[0][1] = grid[1][1];
    for (auto &row : grid)
      for (id cell : row) show("cell", cell);
    id __strong *heap = new id __strong[3];
    heap[0] = make("heap 0");
    heap[2] = make("heap 2");
    delete[] heap;
    Pair *boxed = new Pair{make("boxed")};
    delete boxed;
  }
  id from = make("moved"), to = std::move(from);
  show("from", from);
}
