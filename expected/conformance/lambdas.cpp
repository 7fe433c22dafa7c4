#define ARC_REWRITTEN // by arc-rewrite
// RUN: %golden
// A capture by copy has the ownership of the variable that it copies.
#include "probe.h"
#include <functional>

static std::function<id()> keeper() {
  id kept = make("kept");
  ARC_GUARD(keptGuard, objc_release(kept));
  return [=, kept = arc::adopt(objc_retain(kept))] { return objc_retainAutoreleaseReturnValue(kept); };
}

int main() {
  /* __autoreleasepool */ {
    void *pool = objc_autoreleasePoolPush();
    ARC_POOL_GUARD(poolGuard, pool);
    auto function = keeper();
    auto object = objc_retainAutoreleasedReturnValue(function());
    show("called", object);
    objc_release(object);
    function = nullptr;

    id strong = make("strong");
    ARC_AT_EXIT(strongGuard, objc_release(strong));
    id watched = make("watched");
    ARC_AT_EXIT(watchedGuard, objc_release(watched));
    id weak;
    objc_initWeak(&weak, watched);
    ARC_AT_EXIT(weakGuard, objc_destroyWeak(&weak));
    auto byCopy = [strong = arc::adopt(objc_retain(strong)), weak = arc::asWeak(weak)] {
      show("strong", strong), show("weak", arc::temporary(objc_loadWeakRetained(&weak)));
    };
    auto byReference = [&] { objc_storeStrong(&strong, arc::adopt(make("replaced"))); };
    auto initialised = [own = arc::adopt(make("own"))]() mutable { objc_storeStrong(&own, nullptr); };
    auto generic = [](auto value) {
      arc::Result<> handOff5;
      ARC_HOLD(valueHeld, value);
      auto copy = ARC_OWN(value);
      ARC_RETURN_LOCAL(handOff5, copy);
    };
    byReference();
    objc_storeStrong(&watched, nullptr);
    byCopy();
    initialised();
    auto object2 = objc_retainAutoreleasedReturnValue(generic(strong));
    show("generic", object2);
    objc_release(object2);
    std::printf("%d\n", generic(7));
    say("end");
  }
}
