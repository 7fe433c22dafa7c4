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
  arc::BlockFrame literal;
  return handOff.offer(objc_retainBlock(literal.block(new (literal) auto([count = count.share()] { return ++*count; }))));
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
      arc::BlockFrame literal;
      objc_storeStrong(&replace, arc::adopt(objc_retainBlock(literal.block(new (literal) auto([object = object.share(), log = log.share()](const char *name) {
        objc_storeStrong(arc::ValueFirst{arc::adopt(make(name)), &*object});
        say((*log += name).c_str());
      })))));
      replace("second");
      show("seen outside", *object);
      *log += "+";
    }
    replace("third");
    objc_storeStrong(&replace, nullptr);

    arc::ByRef<arc::Weak<arc::Block<int(int)>>> recurse;
    arc::BlockFrame literal2;
    arc::Block<int(int)> factorial = objc_retainBlock(literal2.block(new (literal2) auto([recurse = recurse.share()](int n) { return n ? n * arc::temporary(objc_loadWeakRetained(&(*recurse)))(n - 1) : 1; })));
    ARC_AT_EXIT(factorialGuard, objc_release(factorial));
    objc_storeWeak(arc::ValueFirst{factorial, &*recurse});
    std::printf("%d\n", factorial(5));

    std::vector<arc::Strong<Counter>> counters;
    for (int i = 0; i < 3; ++i) {
      arc::BlockFrame literal3;
      counters.push_back(arc::adopt(objc_retainBlock(literal3.block(new (literal3) auto([i] { return i * i; })))));
    }
    for (Counter each : counters) {
      objc_retain(each);
      std::printf("%d\n", each());
      objc_release(each);
    }
  }
}
