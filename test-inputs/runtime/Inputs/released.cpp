#define ARC_REWRITTEN // by arc-rewrite
/* begin generic.h */
#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wunused-function"
#pragma clang diagnostic ignored "-Wunused-const-variable"
#endif
#define ARC_REWRITTEN // by arc-rewrite

#include <arc/arc.h>

#include <cstdio>
#include <future>
#include <type_traits>
#include <vector>

struct Node : arc::Object {
  const char *name = "new";
  Node *initNamed(const char *given) {
    auto result = objc_retain((name = given, this));
    objc_release(this);
    return result;
  }
  ~Node() override { std::printf("%s dies\n", name); }
};

template <class T> arc::Slot<T> *named(const char *name) { return ARC_OFFER((arc::Result<arc::Slot<T> *>()), ARC_ADOPT(arc::receiver<decltype((new T)->initNamed(name))>((ARC_ADOPT(new arc::Slot<T>)))->initNamed(name))); }
template <class T> arc::Plain<T> last(const std::vector<T> &items) { return ARC_OFFER((arc::Result<arc::Plain<T>>()), ARC_CLAIM(items.back())); }
template <class T> void assign(arc::Slot<T> &target, T value) {
  ARC_HOLD(valueHeld, value);
  target = value;
}
template <class F, class T> auto call(F function, T &argument) {
  arc::Result<> handOff;
  ARC_HOLD(functionHeld, function);
  return ARC_OFFER(handOff, ARC_CLAIM(function(ARC_PASS(argument))));
}
template <class T> bool isPointer(T unnamed) {
  ARC_HOLD(unnamedHeld, unnamed);
  return ARC_LOAD(std::is_pointer_v<arc::Unqualified<T>>);
}
template <class T> void end(T *item) {
  ARC_HOLD(itemHeld, item);
  arc::destroy(*item);
}
#ifdef __clang__
#pragma clang diagnostic pop
#endif
/* end generic.h */

int main() {
  std::vector<arc::Strong<Node *>> nodes{arc::adopt(objc_retainAutoreleasedReturnValue(named<Node>("a")))};
  Node *node = nullptr;
  assign(arc::asStrong(node), arc::temporary(objc_retainAutoreleasedReturnValue(last(nodes))).get());
  Node *watcher;
  objc_initWeak(&watcher, node);
  std::puts(arc::temporary(objc_retainAutoreleasedReturnValue(call([](Node *seen) {
    objc_retain(seen);
    auto result2 = objc_retain(seen);
    objc_release(seen);
    return objc_autoreleaseReturnValue(result2);
  }, arc::asWeak(watcher))))->name);
  std::puts(isPointer(node) ? "pointer" : "other");
  std::puts(arc::temporary(objc_retainAutoreleasedReturnValue(std::async(std::launch::deferred, arc::owning([] { return objc_autoreleaseReturnValue(objc_retainAutoreleasedReturnValue(named<Node>("b"))); })).get()))->name);
  objc_destroyWeak(&watcher);
  objc_release(node);
}
