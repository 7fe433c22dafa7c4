// A child must find no lock taken, whatever another thread was doing when it was forked.
#include "test-support.h"
#include <arc/foundation.h>
#include <array>
#include <sys/wait.h>
#include <unistd.h>
#include <vector>

namespace arc::test {
namespace {

using Forks = RuntimeTest;

template <class F> bool finishesInChild(F work) {
  const pid_t child = fork();
  if (child == 0) {
    alarm(60);
    work();
    _exit(0);
  }
  int status = -1;
  waitpid(child, &status, 0);
  return status == 0;
}

/// Forks many times while another thread repeats `work`, and does it once in each child.
template <class F> void expectSafeToFork(F work) {
  std::atomic<bool> hasStarted = false, isDone = false;
  std::thread worker([&] {
    for (; !isDone; hasStarted = true) work();
  });
  while (!hasStarted) std::this_thread::yield();
  for (int round = 0; round < 100 && !testing::Test::HasFailure(); ++round) EXPECT_TRUE(finishesInChild(work));
  isDone = true;
  worker.join();
}

TEST_F(Forks, WhileAWeakVariableIsUsed) {
  const Strong<Counted *> first = adopt(new Counted), second = adopt(new Counted);
  Weak<Counted *> shared;
  expectSafeToFork([&] {
    shared = first;
    Weak<Counted *> copy = shared;
    shared = second;
    const Strong<Counted *> loaded = shared;
    const Weak<Counted *> moved = std::move(copy);
  });
}

TEST_F(Forks, WhileWeakRecordsAreTakenAndGivenBack) {
  expectSafeToFork([] {
    std::vector<std::array<Weak<Counted *>, 2>> watchers(400);
    std::vector<Strong<Counted *>> owners;
    for (auto &[first, second] : watchers) first = second = owners.emplace_back(adopt(new Counted));
  });
}

TEST_F(Forks, WhileARunLoopIsUsed) {
  const Strong<RunLoop *> loop = RunLoop::current();
  expectSafeToFork([&] {
    loop->post([] {});
    loop->runUntilIdle();
  });
}

TEST_F(Forks, WhileARunLoopSleeps) {
  const Strong<RunLoop *> loop = RunLoop::current();
  std::atomic<bool> hasRun = false;
  loop->post([&] { hasRun = true; });
  std::thread sleeper([&] { loop->run(); });
  while (!hasRun) std::this_thread::yield();
  EXPECT_TRUE(finishesInChild([&] {
    std::thread stopper([&] { loop->post([&] { loop->stop(); }); });
    loop->run();
    stopper.join();
  }));
  loop->stop();
  sleeper.join();
}

} // namespace
} // namespace arc::test
