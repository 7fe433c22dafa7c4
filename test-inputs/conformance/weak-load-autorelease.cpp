// RUN: %behaves --weak-load=autorelease
// In this mode each read of a weak variable registers the object in the pool once.
#include "probe.h"

static int uses;
static void use(id object) { uses += object != nullptr; }

int main() {
  id object = make("object");
  id __weak weak = object;
  __autoreleasepool {
    for (int i = 0; i < 5; ++i) use(weak);
    std::printf("%zu\n", arc::poolSize());
  }
  __autoreleasepool {
    id strong = weak;
    for (int i = 0; i < 5; ++i) use(strong);
    std::printf("%zu\n", arc::poolSize());
    strong = object = nullptr;
    std::printf("%d uses\n", uses);
  }
}
