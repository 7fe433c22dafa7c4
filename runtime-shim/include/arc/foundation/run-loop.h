#pragma once

#include <arc/foundation/items.h>

namespace arc {
namespace detail {

template <class F> struct PostedClosure final : Object {
  template <class Source> PostedClosure(std::nullptr_t, Source &&source) : closure(static_cast<Source &&>(source)) {}
  F closure;
};

} // namespace detail

/// A queue of tasks. A turn runs the oldest one, in a pool of its own.
class ARC_EXPORT RunLoop : public Object {
public:
  RunLoop();
  RunLoop(const RunLoop &) = delete;
  RunLoop &operator=(const RunLoop &) = delete;
  ~RunLoop() override;

  /// This thread's loop. When the thread ends, its waiting tasks are released without being run.
  static RunLoop *current();

  /// Adds a block, which moves to the heap, or any other callable. Safe from any thread.
  template <class F> void post(F &&task ARC_SITE) {
    ARC_AT_SITE;
    using Callable = std::decay_t<detail::Value<F>>;
    if constexpr (detail::isBlock<Callable>) {
      enqueue(detail::ownedItem(task), [](id block) { static_cast<void>(detail::fromAddress<Callable>(block)()); });
    } else {
      using Posted = detail::PostedClosure<Callable>;
      enqueue(new Posted(nullptr, static_cast<F &&>(task)),
              [](id posted) { static_cast<void>(static_cast<Posted *>(posted)->closure()); });
    }
  }

  /// Takes turns until no task is waiting, or until stop().
  void runUntilIdle();

  /// Takes turns, and waits for tasks, until stop().
  void run();

  /// Ends the current run after its turn, or else the next run before its first. Safe from any thread.
  void stop();

private:
  struct Queue;

  void enqueue(id ownedTask, void (*call)(id));
  void takeTurns(bool waitForTasks);
  void dropTasks();

  Queue *queue_;
  ARC_MAY_LIVE_BY_VALUE(RunLoop);
};

} // namespace arc
