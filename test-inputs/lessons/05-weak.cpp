// RUN: %golden --weak-load=autorelease
// A weak variable turns null. In autorelease mode each read is a pool entry, so read it once into a strong variable.
#include "probe.h"

int main() {
  id owner = make("object");
  id __weak weak = owner;
  __autoreleasepool {
    for (int read = 0; read < 5; ++read) nameOf(weak);
    std::printf("five reads: %zu entries\n", arc::poolSize());
  }
  __autoreleasepool {
    id strong = weak;
    for (int read = 0; read < 5; ++read) nameOf(strong);
    std::printf("through a strong copy: %zu entry\n", arc::poolSize());
  }
  owner = nullptr;
  show("weak", weak);
}
