// Finds the entries that an object has in the pools of any thread, and cancels them.
#pragma once

#include <arc/detail/fork.h>
#include <arc/detail/thread.h>

namespace arc::detail {

/// Each cancels at most `limit` entries, and returns how many. The count is the caller's to change.
std::size_t cancelOwnReleases(const Object *object, std::size_t limit) noexcept;
std::size_t cancelOtherThreadsReleases(const Object *object, std::size_t limit) noexcept;

/// Keeps other threads out of this thread's pools while they move. From the first on, other threads can find them.
class PoolMove {
public:
  PoolMove() noexcept;
  PoolMove(const PoolMove &) = delete;
  ~PoolMove();

private:
  ForkDelay delay_;
};

/// Hides this thread's pools from other threads, before they are freed.
void withdrawPools() noexcept;

} // namespace arc::detail
