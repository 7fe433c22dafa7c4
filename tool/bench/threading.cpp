// With ARC_BENCH_THREADED set, starts a thread before main: after that, counts are atomic for good.
#include <cstdlib>
#include <thread>

[[gnu::constructor]] static void startThread() {
  if (std::getenv("ARC_BENCH_THREADED")) std::thread([] {}).join();
}
