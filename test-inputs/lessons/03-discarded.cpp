// RUN: %golden
// A discarded +1 object dies at once. One that manual code autoreleased dies at the end of the run-loop turn.
#include "Inputs/manual-factory.h"
#include <arc/foundation.h>

int main() {
  arc::RunLoop *loop = arc::RunLoop::current();
  loop->post(^{
    make("+1");
    autoreleased("autoreleased");
    say("the first turn ends");
  });
  loop->post(^{ say("the second turn begins"); });
  loop->runUntilIdle();
}
