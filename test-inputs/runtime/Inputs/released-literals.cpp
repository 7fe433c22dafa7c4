#define ARC_REWRITTEN // by arc-rewrite
// Block literals in every position, and what each kind of capture becomes.
#include "probe.h"
#include <string>

typedef arc::Block<void()> Action;

struct Button : Probe {
  using Probe::Probe;
  arc::Strong<Action> onClick = arc::adopt(arc::globalBlock([] { say("default"); }));
  int clicks = 0;
  Action counter() {
    arc::BlockFrame literal;
    auto result = objc_retainBlock(literal.block(new (literal) auto([this, self = arc::adopt(objc_retain(this))] { std::printf("%s %d\n", name, ++clicks); })));
    literal.destroy();
    return objc_autoreleaseReturnValue(result);
  }
  void listen() {
    Button *weakSelf;
    objc_initWeak(&weakSelf, this);
    arc::BlockFrame literal;
    objc_storeStrong(&onClick, arc::adopt(objc_retainBlock(literal.block(new (literal) auto([weakSelf = arc::asWeak(weakSelf)] {
      if (arc::Strong<Button *> self = arc::adopt(objc_loadWeakRetained(&weakSelf))) say(self->name);
    })))));
    literal.destroy();
    objc_destroyWeak(&weakSelf);
  }
};

struct Meter {
  int level = 3;
  arc::Strong<arc::Block<int()>> read = arc::adopt(objc_retainBlock(arc::TemporaryBlock{[this] { return level; }}.block()));
};

static void run(Action action = arc::globalBlock([] { say("default argument"); })) {
  objc_retain(action);
  ARC_GUARD(actionGuard, objc_release(action));
  action();
  objc_release(action); actionGuard.dismiss();
}
static bool holds(arc::Block<bool()> test) {
  objc_retain(test);
  ARC_GUARD(testGuard, objc_release(test));
  auto result = test();
  objc_release(test); testGuard.dismiss();
  return result;
}

static void positions(int which) {
  arc::BlockFrame literal3;
  arc::BlockFrame literal8;
  id object = make("captured");
  ARC_GUARD(objectGuard, objc_release(object));
  {
    arc::BlockFrame literal;
    if (holds(literal.block(new (literal) auto([object = arc::adopt(objc_retain(object))]() -> bool { return object != nullptr; })))) say("condition");
    else if (which) {
      arc::BlockFrame literal2;
      run(literal2.block(new (literal2) auto([object = arc::adopt(objc_retain(object))] { show("unbraced", object); })));
      literal2.destroy();
    }
  }
  switch (which) {
  case 0:
    run(literal3.block(new (literal3) auto([which] { std::printf("case %d\n", which); })));
    break;
  default: {
    arc::BlockFrame literal4;
    run(literal4.block(new (literal4) auto([object = arc::adopt(objc_retain(object))] { show("braced case", object); })));
    literal4.destroy();
  }
  }
  arc::BlockFrame literal5;
  arc::BlockFrame literal6;
  Action chosen = objc_retainBlock(which ? literal5.block(new (literal5) auto([object = arc::adopt(objc_retain(object))] { show("first", object); })) : literal6.block(new (literal6) auto([object = arc::adopt(objc_retain(object))] { show("second", object); })));
  ARC_GUARD(chosenGuard, objc_release(chosen));
  chosen();
  arc::BlockFrame literal7;
  arc::Block<id(int)> typed = objc_retainBlock(literal7.block(new (literal7) auto([object = arc::adopt(objc_retain(object))](int n) -> id { return objc_autoreleaseReturnValue(objc_retain(n ? object.get() : nullptr)); })));
  ARC_GUARD(typedGuard, objc_release(typed));
  show("typed", arc::temporary(objc_retainAutoreleasedReturnValue(typed(1))));
  int &alias = which;
  run(literal8.block(new (literal8) auto([&alias] { ++alias; })));
  std::printf("%d\n", which);
  objc_release(typed); typedGuard.dismiss();
  literal7.destroy();
  objc_release(chosen); chosenGuard.dismiss();
  literal6.destroy();
  literal5.destroy();
  objc_release(object); objectGuard.dismiss();
}

static void shared() {
  arc::ByRef<size_t> total((1));
  arc::ByRef<size_t> spare;
  arc::ByRef<std::string> text{arc::InPlace{[&]() -> std::string { return std::string("a"); }}};
  arc::ByRef<std::string> list{arc::InPlace{[&]() -> std::string { return std::string{'b', 'c'}; }}};
  arc::BlockFrame literal;
  arc::ByRef<arc::Strong<Action>> again;
  objc_storeStrong(arc::ValueFirst{arc::adopt(objc_retainBlock(literal.block(new (literal) auto([total = total.share(), again = again.share()] {
    if (++*total < 3) (*again)();
  })))), &*again});
  (*again)();
  objc_storeStrong(&*again, nullptr);
  arc::BlockFrame literal3;
  run(literal3.block(new (literal3) auto([text = text.share(), list = list.share(), spare = spare.share(), total = total.share()] {
    arc::BlockFrame literal2;
    run(literal2.block(new (literal2) auto([text = text.share(), list = list.share(), spare = spare.share(), total = total.share()] { *text += *list, *spare = *total; })));
  })));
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
    objc_storeStrong(&counter, arc::adopt(objc_retainAutoreleasedReturnValue(button->counter())));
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
