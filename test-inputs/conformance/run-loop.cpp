// RUN: %behaves
// A run loop drains a pool after each turn. A block that uses `this` keeps the object alive.
#include "probe.h"
#include <arc/foundation.h>

struct Controller : Probe {
  using Probe::Probe;
  void start(arc::RunLoop *loop) {
    loop->post(^{
      pooled("end of turn");
      std::printf("strong turn of %s\n", name);
    });
  }
  void watch(arc::RunLoop *loop) {
    Controller *__weak weakThis = this;
    loop->post(^{ show("weak turn of", weakThis); });
  }
  auto later() {
    return [self = this] { std::printf("lambda of %s\n", self->name); };
  }
};

int main() {
  __autoreleasepool {
    arc::RunLoop *loop = arc::RunLoop::current();
    Controller *controller = new Controller("controller");
    controller->start(loop);
    controller->watch(loop);
    {
      auto lambda = controller->later();
      controller = nullptr;
      loop->runUntilIdle();
      lambda();
    }
    controller = new Controller("gone");
    controller->watch(loop);
    controller = nullptr;
    loop->runUntilIdle();
  }
}
