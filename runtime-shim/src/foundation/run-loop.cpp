#include "internal.h"
#include <arc/foundation/run-loop.h>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <stdexcept>
#include <utility>

namespace arc {
namespace detail {

struct Task {
  id closure;
  void (*call)(id);
};

} // namespace detail

namespace {

using detail::Task;

__thread RunLoop *currentLoop;

void takeTurn(Task task) {
  const std::size_t poolMark = detail::thisThread.size;
  void *pool = detail::pushPool();
  try {
    const detail::Owner owner(task.closure);
    task.call(task.closure);
  } catch (...) {
    detail::abandonPools(poolMark); // The pool may hold what manual code threw.
    throw;
  }
  detail::popPool(pool);
}

} // namespace

struct RunLoop::Queue {
  std::mutex mutex;
  std::condition_variable changed;
  std::deque<Task> tasks;
  bool stopping = false;

  /// A null closure ends the run.
  Task next(bool waitForTasks) {
    std::unique_lock lock(mutex);
    if (waitForTasks) changed.wait(lock, [this] { return stopping || !tasks.empty(); });
    if (std::exchange(stopping, false) || tasks.empty()) return {};
    const Task task = std::exchange(tasks.front(), {});
    tasks.pop_front();
    return task;
  }
};

RunLoop::RunLoop() : queue_(new Queue) {}

RunLoop::~RunLoop() {
  dropTasks();
  delete queue_;
}

RunLoop *RunLoop::current() {
  if (currentLoop) return currentLoop;
  static __thread detail::ThreadEndHook hook{[] {
    currentLoop->dropTasks(); // A task may hold the loop.
    detail::releaseVisibly(std::exchange(currentLoop, nullptr));
  }};
  currentLoop = new RunLoop;
  hook.arm();
  return currentLoop;
}

void RunLoop::enqueue(id ownedTask, void (*call)(id)) {
  if (!ownedTask) throw std::invalid_argument("arc::RunLoop::post: the block is null");
  detail::Owner owner(ownedTask);
  const std::lock_guard lock(queue_->mutex);
  queue_->tasks.push_back({ownedTask, call});
  owner.dismiss();
  queue_->changed.notify_one();
}

void RunLoop::stop() {
  const std::lock_guard lock(queue_->mutex);
  queue_->stopping = true;
  queue_->changed.notify_all();
}

void RunLoop::runUntilIdle() { takeTurns(false); }
void RunLoop::run() { takeTurns(true); }

void RunLoop::takeTurns(bool waitForTasks) {
  const detail::Owner self(detail::retainToStore(this)); // A task may drop the last other reference.
  for (Task task; (task = queue_->next(waitForTasks)).closure;) takeTurn(task);
}

void RunLoop::dropTasks() {
  // A task's destructor may post another.
  for (std::deque<Task> dropped;; dropped.clear()) {
    {
      const std::lock_guard lock(queue_->mutex);
      dropped.swap(queue_->tasks);
    }
    if (dropped.empty()) return;
    for (const Task &task : dropped) detail::releaseVisibly(task.closure);
  }
}

} // namespace arc
