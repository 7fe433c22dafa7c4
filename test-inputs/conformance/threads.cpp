// RUN: %behaves -- -pthread
// Each thread has its own pools, and a weak read races safely with the last release.
#include "probe.h"
#include <atomic>
#include <thread>

static std::atomic<int> alive;

struct Counted : arc::Object {
  int mark = 1;
  Counted() { ++alive; }
  ~Counted() override { mark = 0, --alive; }
};

int main() {
  id argument = make("argument");
  std::thread worker(
      [](id object) {
        __autoreleasepool {
          pooled("in the thread's pool");
          show("worker", object);
        }
        pooled("without a pool");
      },
      argument);
  worker.join();
  argument = nullptr;

  std::atomic<int> corpses = 0;
  for (int round = 0; round < 500; ++round) {
    Counted *strong = new Counted;
    Counted *__weak weak = strong;
    std::thread reader([&] {
      for (int i = 0; i < 200; ++i)
        if (Counted *seen = weak) corpses += seen->mark == 0;
    });
    strong = nullptr;
    reader.join();
  }
  std::printf("alive %d, dead objects seen %d\n", alive.load(), corpses.load());
}
