#define ARC_REWRITTEN // by arc-rewrite
// RUN: %golden
// Weak variables turn null when their object dies, and each read holds the object for its full-expression.
#include "probe.h"

typedef arc::Weak<id> WeakId;
static arc::Weak<id> globalWeak;

static void throughPointer(arc::Weak<id> *slot) { show("through pointer", arc::temporary(objc_loadWeakRetained(slot))); }
static void throughReference(arc::Weak<id> &slot, id value) {
  objc_retain(value);
  objc_storeWeak(&slot, value);
  objc_release(value);
}
static id returnsWeak() { return objc_autoreleaseReturnValue(objc_loadWeakRetained(&globalWeak)); }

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
  show("unset", arc::temporary(objc_loadWeakRetained(&unset)));
  throughPointer(&arc::asWeak(second));
  show("returned", arc::temporary(objc_retainAutoreleasedReturnValue(returnsWeak())));
  (show("read", arc::temporary(objc_loadWeakRetained(&first))), objc_storeStrong(&strong, nullptr), show("held by the earlier read", arc::temporary(objc_loadWeakRetained(&second))));
  show("first", arc::temporary(objc_loadWeakRetained(&first)));
  show("third", arc::temporary(objc_loadWeakRetained(&third)));
  show("fourth", arc::temporary(objc_loadWeakRetained(&fourth)));
  show("global", arc::temporary(objc_loadWeakRetained(&globalWeak)));

  objc_storeStrong(&strong, arc::adopt(make("b")));
  throughReference(arc::asWeak(first), strong);
  if (arc::Strong<id> promoted = arc::adopt(objc_loadWeakRetained(&first))) {
    objc_storeStrong(&strong, nullptr);
    show("promoted", promoted);
  }
  std::printf("%d %d\n", arc::temporary(objc_loadWeakRetained(&first)) == nullptr, !arc::temporary(objc_loadWeakRetained(&first)));

  id stillborn;
  objc_initWeak(&stillborn, arc::temporary(make("stillborn")));
  show("stillborn", arc::temporary(objc_loadWeakRetained(&stillborn)));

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
