#define ARC_REWRITTEN // by arc-rewrite
// RUN: %golden -- -Wno-missing-field-initializers
// Members, arrays and heap storage are null-initialised, copied, moved and destroyed by their ownership.
#include "probe.h"
#include <utility>

struct Pair {
  arc::Strong<id> strong;
  arc::Weak<id> weak;
  int number = 0;
};

struct Holder {
  arc::Strong<id> first = arc::adopt(make("default member"));
  Scope between{"member"};
  arc::Strong<id> second;
  explicit Holder(id object) : second(arc::adopt(objc_retain(object))) {
    objc_retain(object);
    objc_release(object);
  }
  ~Holder() { show("destructor body", second); }
  void set(id object) {
    objc_retain(object);
    objc_storeStrong(&second, object);
    objc_release(object);
  }
  id get() const { return objc_retainAutoreleaseReturnValue(second); }
  static inline id shared;
};

static Pair byValue(Pair pair) { return pair; }

int main() {
  static_assert(sizeof(Pair) == 3 * sizeof(void *));
  {
    id target = make("target");
    ARC_AT_EXIT(targetGuard, objc_release(target));
    Pair empty;
    show("empty", empty.strong);
    Pair one{arc::adopt(make("one")), target};
    Pair named{.strong = arc::adopt(objc_retainAutoreleasedReturnValue(vend("named"))), .number = 2};
    Pair copy = one;
    Pair moved = std::move(one);
    show("moved from", one.strong);
    named = byValue(copy);
    auto [strong, weak, number] = named;
    objc_storeStrong(&target, nullptr);
    auto object = objc_loadWeakRetained(&weak);
    show("weak copy", object);
    objc_release(object);
    show("strong copy", strong);
  }
  {
    Holder holder(arc::temporary(make("second")).get());
    auto object2 = objc_retainAutoreleasedReturnValue(vend("replacement"));
    holder.set(object2);
    objc_release(object2);
    auto object3 = objc_retainAutoreleasedReturnValue(holder.get());
    show("get", object3);
    objc_release(object3);
    arc::Strong<id> Holder::*member = &Holder::first;
    auto object4 = make("through member pointer");
    objc_storeStrong(&(holder.*member), arc::adopt(object4));
    objc_storeStrong(&Holder::shared, arc::adopt(make("static member")));
    objc_storeStrong(&Holder::shared, nullptr);
  }
  {
    arc::Strong<id> grid[2][2] = {{arc::adopt(make("0,0"))}, {arc::adopt(make("1,0")), arc::adopt(make("1,1"))}};
    objc_storeStrong(&grid[0][1], grid[1][1]);
    for (auto &row : grid)
      for (id cell : row) {
        objc_retain(cell);
        show("cell", cell);
        objc_release(cell);
      }
    arc::Strong<id> *heap = new arc::Strong<id> [3];
    auto object5 = make("heap 0");
    objc_storeStrong(&heap[0], arc::adopt(object5));
    auto object6 = make("heap 2");
    objc_storeStrong(&heap[2], arc::adopt(object6));
    delete[] heap;
    Pair *boxed = new Pair{arc::adopt(make("boxed"))};
    delete boxed;
  }
  id from = make("moved");
  id to = arc::take(from);
  show("from", from);
  objc_release(to);
  objc_release(from);
}
