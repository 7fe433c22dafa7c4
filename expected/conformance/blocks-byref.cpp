#define ARC_REWRITTEN // by arc-rewrite
// RUN: %golden
// A __block variable is one variable, shared by its scope and every copy of every block.
#include "probe.h"
#include <string>
#include <vector>

typedef arc::Block<int(void)> Counter;

static Counter counter() {
  arc::Result<> handOff;
  arc::ByRef<int> count{0};
  arc::StackBlock block{[count = count.share()] { return ++*count; }};
  return handOff.offer(objc_retainBlock(block.get()));
}

int main() {
  /* __autoreleasepool */ {
    void *pool = objc_autoreleasePoolPush();
    ARC_POOL_GUARD(poolGuard, pool);
    Counter one = objc_retainAutoreleasedReturnValue(counter());
    ARC_AT_EXIT(oneGuard, objc_release(one));
    Counter two = objc_retainAutoreleasedReturnValue(counter());
    ARC_AT_EXIT(twoGuard, objc_release(two));
    one();
    std::printf("%d\n", one());
    std::printf("%d\n", two());

    arc::Block<void(const char *)> replace = nullptr;
    ARC_AT_EXIT(replaceGuard, objc_release(replace));
    {
      arc::ByRef<arc::Strong<id>> object{arc::adopt(make("first"))};
      arc::ByRef<std::string> log{arc::InPlace{[&]() -> std::string { return "log:"; }}};
      arc::StackBlock block{[object = object.share(), log = log.share()](const char *name) {
        auto object2 = make(name);
        objc_storeStrong(&*object, arc::adopt(object2));
        say((*log += name).c_str());
      }};
      auto heapBlock = objc_retainBlock(block.get());
      objc_storeStrong(&replace, arc::adopt(heapBlock));
      replace("second");
      show("seen outside", *object);
      *log += "+";
    }
    replace("third");
    objc_storeStrong(&replace, nullptr);

    arc::ByRef<arc::Weak<arc::Block<int(int)>>> recurse;
    arc::StackBlock block2{[recurse = recurse.share()](int n) {
      return n ? n * arc::temporary(objc_loadWeakRetained(&(*recurse)))(n - 1) : 1;
    }};
    arc::Block<int(int)> factorial = objc_retainBlock(block2.get());
    ARC_AT_EXIT(factorialGuard, objc_release(factorial));
    objc_storeWeak(&*recurse, factorial);
    std::printf("%d\n", factorial(5));

    std::vector<arc::Strong<Counter>> counters;
    for (int i = 0; i < 3; ++i) {
      arc::StackBlock block3{[i] { return i * i; }};
      auto heapBlock2 = objc_retainBlock(block3.get());
      counters.push_back(arc::adopt(heapBlock2));
    }
    for (Counter each : counters) {
      objc_retain(each);
      std::printf("%d\n", each());
      objc_release(each);
    }
  }
}
