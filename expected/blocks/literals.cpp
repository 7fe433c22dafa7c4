#define ARC_REWRITTEN // by arc-rewrite
// RUN: %golden
// Block literals in every position, and what each kind of capture becomes.
#include "probe.h"
#include <string>

typedef arc::Block<void()> Action;

struct Button : Probe {
  using Probe::Probe;
  arc::Strong<Action> onClick = arc::adopt(arc::globalBlock([] { say("default"); }));
  int clicks = 0;
  Action counter() {
    arc::StackBlock block{[this, self = arc::adopt(objc_retain(this))] { std::printf("%s %d\n", name, ++clicks); }};
    auto result = objc_retainBlock(block.get());
    block.destroy();
    return objc_autoreleaseReturnValue(result);
  }
  void listen() {
    Button *weakSelf;
    objc_initWeak(&weakSelf, this);
    arc::StackBlock block{[weakSelf = arc::asWeak(weakSelf)] {
      if (arc::Strong<Button *> self = arc::adopt(objc_loadWeakRetained(&weakSelf))) say(self->name);
    }};
    auto heapBlock = objc_retainBlock(block.get());
    objc_storeStrong(&onClick, arc::adopt(heapBlock));
    block.destroy();
    objc_destroyWeak(&weakSelf);
  }
};

struct Meter {
  int level = 3;
  arc::Strong<arc::Block<int()>> read =
      arc::adopt(objc_retainBlock(arc::MemberBlock{[this] { return level; }}.block()));
};

static void run(Action action = arc::globalBlock([] { say("default argument"); })) {
  objc_retain(action);
  ARC_GUARD(actionGuard, objc_release(action));
  action();
  objc_release(actionGuard.take(action));
}
static bool holds(arc::Block<bool()> test) {
  objc_retain(test);
  ARC_GUARD(testGuard, objc_release(test));
  auto result = test();
  objc_release(testGuard.take(test));
  return result;
}

static void positions(int which) {
  arc::BlockFrame block3;
  id object = make("captured");
  ARC_GUARD(objectGuard, objc_release(object));
  {
    arc::StackBlock block{[object = arc::adopt(objc_retain(object))]() -> bool { return object != nullptr; }};
    if (holds(block.get())) say("condition");
    else if (which) {
      arc::StackBlock block2{[object = arc::adopt(objc_retain(object))] { show("unbraced", object); }};
      run(block2.get());
      block2.destroy();
    }
  }
  switch (which) {
  case 0:
    run(block3.hold([which] { std::printf("case %d\n", which); }));
    break;
  default: {
    arc::StackBlock block4{[object = arc::adopt(objc_retain(object))] { show("braced case", object); }};
    run(block4.get());
    block4.destroy();
  }
  }
  arc::BlockFrame block5;
  arc::BlockFrame block6;
  Action chosen = objc_retainBlock(which
      ? block5.hold([object = arc::adopt(objc_retain(object))] { show("first", object); })
      : block6.hold([object = arc::adopt(objc_retain(object))] { show("second", object); }));
  ARC_GUARD(chosenGuard, objc_release(chosen));
  chosen();
  arc::StackBlock block7{[object = arc::adopt(objc_retain(object))](int n) -> id {
    return objc_retainAutoreleaseReturnValue(n ? object.get() : nullptr);
  }};
  arc::Block<id(int)> typed = objc_retainBlock(block7.get());
  ARC_GUARD(typedGuard, objc_release(typed));
  auto object2 = objc_retainAutoreleasedReturnValue(typed(1));
  ARC_GUARD(object2Guard, objc_release(object2));
  show("typed", object2);
  objc_release(object2Guard.take(object2));
  int &alias = which;
  arc::StackBlock block8{[&alias] { ++alias; }};
  run(block8.get());
  std::printf("%d\n", which);
  objc_release(typedGuard.take(typed));
  block7.destroy();
  objc_release(chosenGuard.take(chosen));
  block6.destroy();
  block5.destroy();
  objc_release(objectGuard.take(object));
}

static void shared() {
  arc::ByRef<size_t> total((1));
  arc::ByRef<size_t> spare;
  arc::ByRef<std::string> text{arc::InPlace{[&]() -> std::string { return std::string("a"); }}};
  arc::ByRef<std::string> list{arc::InPlace{[&]() -> std::string { return std::string{'b', 'c'}; }}};
  arc::BlockFrame block;
  arc::ByRef<arc::Strong<Action>> again;
  objc_storeStrong(&*again) = arc::adopt(objc_retainBlock(block.hold([total = total.share(), again = again.share()] {
    if (++*total < 3) (*again)();
  })));
  (*again)();
  objc_storeStrong(&*again, nullptr);
  arc::StackBlock block3{[text = text.share(), list = list.share(), spare = spare.share(), total = total.share()] {
    arc::StackBlock block2{[text = text.share(), list = list.share(), spare = spare.share(), total = total.share()] {
      *text += *list, *spare = *total;
    }};
    run(block2.get());
  }};
  run(block3.get());
  std::printf("%zu %s\n", *spare, (*text).c_str());
}

int main() {
  Action counter = nullptr;
  ARC_AT_EXIT(counterGuard, objc_release(counter));
  {
    Button *button = new Button("button");
    button->onClick();
    button->listen();
    button->onClick();
    auto block = objc_retainAutoreleasedReturnValue(button->counter());
    objc_storeStrong(&counter, arc::adopt(block));
    objc_release(button);
  }
  counter();
  objc_storeStrong(&counter, nullptr);
  Meter meter;
  std::printf("%d\n", meter.read());
  run();
  positions(0);
  shared();
}
