#define ARC_REWRITTEN // by arc-rewrite
// RUN: %golden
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
    arc::id errorOut = error;
    attempt(true, &errorOut);
    objc_storeStrong(&error, errorOut);
    show("untouched", error);
    arc::id errorOut2 = error;
    auto succeeded = attempt(false, &errorOut2);
    objc_storeStrong(&error, errorOut2);
    if (!succeeded) show("written back before the body", error);
    objc_storeStrong(&error, nullptr);
    say("the pool still holds it");
    attempt(false, nullptr);
    arc::WriteBack<arc::id> writeBack3;
    writeBack3.after(relay(writeBack3.lendWeak(&weak, arc::temporary(arc::loadLent(&weak)))));
    auto object = objc_loadWeakRetained(&weak);
    show("weak", object);
    objc_release(object);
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
  auto object2 = objc_loadWeakRetained(&weak);
  show("after the pool", object2);
  objc_release(object2);
  objc_destroyWeak(&weak);
}
