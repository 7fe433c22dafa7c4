#define ARC_REWRITTEN // by arc-rewrite
// RUN: %golden
// Weak variables turn null when their object dies, and each read holds the object for its full-expression.
#include "probe.h"

typedef arc::Weak<id> WeakId;
static arc::Weak<id> globalWeak;

static void throughPointer(arc::Weak<id> *slot) {
  auto object = objc_loadWeakRetained(slot);
  ARC_GUARD(objectGuard, objc_release(object));
  show("through pointer", object);
  objc_release(objectGuard.take(object));
}
static void throughReference(arc::Weak<id> &slot, id value) {
  objc_retain(value);
  objc_storeWeak(&slot, value);
  objc_release(value);
}
static id returnsWeak() {
  auto result = objc_loadWeakRetained(&globalWeak);
  return objc_autoreleaseReturnValue(result);
}

int main() {
  id strong = make("a");
  id first;
  objc_initWeak(&first, strong);
  id second;
  objc_copyWeak(&second, &first);
  id unset;
  objc_initWeak(&unset, nullptr);
  arc::id third;
  objc_initWeak(&third, strong);
  arc::Plain<WeakId> fourth;
  objc_initWeak(&fourth, strong);
  objc_storeWeak(&globalWeak, strong);
  auto strongUnset = objc_loadWeakRetained(&unset);
  show("unset", strongUnset);
  objc_release(strongUnset);
  throughPointer(&arc::asWeak(second));
  auto object = objc_retainAutoreleasedReturnValue(returnsWeak());
  show("returned", object);
  objc_release(object);
  (show("read", arc::temporary(objc_loadWeakRetained(&first))), objc_storeStrong(&strong, nullptr),
      show("held by the earlier read", arc::temporary(objc_loadWeakRetained(&second))));
  auto strongFirst = objc_loadWeakRetained(&first);
  show("first", strongFirst);
  objc_release(strongFirst);
  auto strongThird = objc_loadWeakRetained(&third);
  show("third", strongThird);
  objc_release(strongThird);
  auto strongFourth = objc_loadWeakRetained(&fourth);
  show("fourth", strongFourth);
  objc_release(strongFourth);
  auto strongGlobalWeak = objc_loadWeakRetained(&globalWeak);
  show("global", strongGlobalWeak);
  objc_release(strongGlobalWeak);

  objc_storeStrong(&strong, arc::adopt(make("b")));
  throughReference(arc::asWeak(first), strong);
  if (arc::Strong<id> promoted = arc::adopt(objc_loadWeakRetained(&first))) {
    objc_storeStrong(&strong, nullptr);
    show("promoted", promoted);
  }
  auto strongFirst2 = objc_loadWeakRetained(&first);
  auto strongFirst3 = objc_loadWeakRetained(&first);
  std::printf("%d %d\n", strongFirst2 == nullptr, !strongFirst3);
  objc_release(strongFirst3);
  objc_release(strongFirst2);

  auto object2 = make("stillborn");
  id stillborn;
  objc_initWeak(&stillborn, object2);
  objc_release(object2);
  auto strongStillborn = objc_loadWeakRetained(&stillborn);
  show("stillborn", strongStillborn);
  objc_release(strongStillborn);

  id outlives = make("outlives");
  {
    id brief;
    objc_initWeak(&brief, outlives);
    objc_destroyWeak(&brief);
  }
  id raw = outlives;
  show("unretained", raw);
  objc_storeStrong(&outlives, nullptr);
  say("done");
  objc_release(outlives);
  objc_destroyWeak(&stillborn);
  objc_destroyWeak(&fourth);
  objc_destroyWeak(&third);
  objc_destroyWeak(&unset);
  objc_destroyWeak(&second);
  objc_destroyWeak(&first);
  objc_release(strong);
}
