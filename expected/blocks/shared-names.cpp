#define ARC_REWRITTEN // by arc-rewrite
// RUN: %golden
// A `__block` variable is used like any other, and one-line bodies are spread out when calls are added to them.
#include "probe.h"

#define TWICE(value) ((value) + value)

struct Point { int x, y; };

static id same(id object) {
  objc_retain(object);
  auto result = objc_retain(object);
  objc_release(object);
  return objc_autoreleaseReturnValue(result);
}
static void ignore(id unnamed) {
  objc_retain(unnamed);
  objc_release(unnamed);
}
static void nested(id object) {
  objc_retain(object);
  ARC_GUARD(objectGuard, objc_release(object));
  if (object) {
    id copy = objc_retain(object);
    ARC_GUARD(copyGuard, objc_release(copy));
    show("copy", copy);
    objc_release(copyGuard.take(copy));
  }
  say("done");
  objc_release(objectGuard.take(object));
}

int main() {
  arc::ByRef<int> count{6};
  arc::ByRef<Point> point{arc::InPlace{[&]() -> Point { return Point{1, 2}; }}};
  arc::ByRef<arc::Strong<id>> last;
  arc::id watcher;
  objc_initWeak(&watcher, *last);
  arc::StackBlock block{[count = count.share(), point = point.share(), last = last.share()](id object) {
    objc_retain(object);
    ARC_GUARD(objectGuard, objc_release(object));
    *count = *count/(*count) + TWICE((*count));
    (*point).x++;
    auto object2 = objc_retainAutoreleasedReturnValue(same(object));
    objc_storeStrong(&*last, arc::adopt(object2));
    objc_release(objectGuard.take(object));
  }};
  arc::Block<void(id)> step = objc_retainBlock(block.get());
  step(arc::temporary(make("first")));
  std::remove_reference_t<decltype(*count)> copy = (*count)++;
  ++copy;
  std::printf("%d %d %d\n", *count, copy, (*point).x);
  auto strongWatcher = objc_loadWeakRetained(&watcher);
  ignore(strongWatcher);
  objc_release(strongWatcher);
  nested(*last);
  objc_release(step);
  objc_destroyWeak(&watcher);
}
