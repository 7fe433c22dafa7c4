#define ARC_REWRITTEN // by arc-rewrite
// RUN: %golden
// A discarded +1 object dies at once. One that manual code autoreleased dies at the end of the run-loop turn.
#include "Inputs/manual-factory.h"
#include <arc/foundation.h>

int main() {
  arc::RunLoop *loop = objc_retain(arc::RunLoop::current());
  loop->post(arc::adopt(arc::globalBlock([] {
    objc_release(make("+1"));
    auto object = objc_retain(autoreleased("autoreleased"));
    objc_release(object);
    say("the first turn ends");
  })));
  loop->post(arc::adopt(arc::globalBlock([] { say("the second turn begins"); })));
  loop->runUntilIdle();
  objc_release(loop);
}
