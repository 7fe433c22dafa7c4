// RUN: %golden
// `id *` means `id __autoreleasing *`. Strong and weak variables are passed by write-back.
#include "probe.h"

static bool attempt(bool succeed, id *error) {
  if (!succeed && error) *error = make("error");
  return succeed;
}

static bool relay(id __autoreleasing *error) { return attempt(false, error); }

int main() {
  id __weak weak;
  __autoreleasepool {
    id error = make("previous");
    attempt(true, &error);
    show("untouched", error);
    if (!attempt(false, &error)) show("written back before the body", error);
    error = nullptr;
    say("the pool still holds it");
    attempt(false, nullptr);
    relay(&weak);
    show("weak", weak);
    id __autoreleasing direct;
    attempt(false, &direct);
    show("direct", direct);
    for (bool wanted : (bool[]){false, true}) {
      attempt(false, wanted ? &error : nullptr);
      show("conditional", error);
    }
  }
  show("after the pool", weak);
}
