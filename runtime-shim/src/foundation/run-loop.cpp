#include "internal.h"
#include <arc/foundation/run-loop.h>
#include <deque>
#include <mutex>
#include <semaphore.h>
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
  class Lock {
  public:
    explicit Lock(Queue &queue) : guard_(queue.mutex) {}

  private:
    detail::ForkDelay delay_;
    std::lock_guard<std::mutex> guard_;
  };

  Queue() { sem_init(&changed, 0, 0); }
  ~Queue() { sem_destroy(&changed); }

  std::mutex mutex;
  sem_t changed; ///< In the child of a fork, a condition variable would wait for sleepers that are gone.
  unsigned sleepers = 0;
  std::deque<Task> tasks;
  bool stopping = false;

  /// A null closure ends the run.
  Task next(bool waitForTasks) {
    for (;; sem_wait(&changed)) {
      const Lock lock(*this);
      if (std::exchange(stopping, false) || (tasks.empty() && !waitForTasks)) return {};
      if (!tasks.empty()) {
        const Task task = std::exchange(tasks.front(), {});
        tasks.pop_front();
        return task;
      }
      ++sleepers;
    }
  }

  void wake() {
    for (; sleepers; --sleepers) sem_post(&changed);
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
  const Queue::Lock lock(*queue_);
  queue_->tasks.push_back({ownedTask, call});
  owner.dismiss();
  queue_->wake();
}

void RunLoop::stop() {
  const Queue::Lock lock(*queue_);
  queue_->stopping = true;
  queue_->wake();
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
      const Queue::Lock lock(*queue_);
      dropped.swap(queue_->tasks);
    }
    if (dropped.empty()) return;
    for (const Task &task : dropped) detail::releaseVisibly(task.closure);
  }
}

} // namespace arc
