#define ARC_REWRITTEN // by arc-rewrite
// `id *` means `id __autoreleasing *`. Strong and weak variables are passed by write-back.
#include "probe.h"

static bool attempt(bool succeed, id *error) {
  if (!succeed && error) *error = objc_autorelease(make("error"));
  return succeed;
}

static bool relay(id *error) { return attempt(false, error); }

int main() {
  id weak;
  objc_initWeak(&weak, nullptr);
  /* __autoreleasepool */ {
    void *pool = objc_autoreleasePoolPush();
    id error = make("previous");
    arc::WriteBack<arc::id> writeBack;
    writeBack.after(attempt(true, writeBack.lend(&error)));
    show("untouched", error);
    arc::WriteBack<arc::id> writeBack2;
    if (!writeBack2.after(attempt(false, writeBack2.lend(&error)))) show("written back before the body", error);
    objc_storeStrong(&error, nullptr);
    say("the pool still holds it");
    attempt(false, nullptr);
    arc::WriteBack<arc::id> writeBack3;
    writeBack3.after(relay(writeBack3.lendWeak(&weak, arc::temporary(arc::loadLent(&weak)))));
    show("weak", arc::temporary(objc_loadWeakRetained(&weak)));
    id direct = nullptr;
    attempt(false, &direct);
    show("direct", direct);
    for (bool wanted : (bool[]){false, true}) {
      arc::WriteBack<arc::id> writeBack4;
      writeBack4.after(attempt(false, writeBack4.lend(wanted ? &arc::asStrong(error) : nullptr)));
      show("conditional", error);
    }
    objc_release(error);
    objc_autoreleasePoolPop(pool);
  }
  show("after the pool", arc::temporary(objc_loadWeakRetained(&weak)));
  objc_destroyWeak(&weak);
}
