// What the library's files share.
#pragma once

#include "sanitizers.h"
#include <arc/runtime.h>
#include <string>
#include <typeinfo>

namespace arc::detail {

/// Null for a class compiled without RTTI.
const std::type_info *dynamicType(const Object *object) noexcept;

std::string demangle(const std::type_info &type);

/// The name that users know: blocks and __block variables do not show their implementation.
std::string className(const std::type_info *type);

/// A thread-local request to call `function` when the thread ends. It may be armed again from there.
struct ThreadEndHook {
  void (*function)();
  ThreadEndHook *older = nullptr;
  bool waiting = false;

  void arm() noexcept {
    if (ARC_UNLIKELY(!waiting)) enlist();
  }

private:
  [[gnu::cold]] void enlist() noexcept;
};

bool onMainThread() noexcept;

/// True while `exit` or `dlclose` destroys static variables on this thread, unless the object is a local of that code.
bool diesWithStatics(const Object *object) noexcept;

/// Moves the count to the middle of the saturated range, from where no race can carry it out.
[[gnu::cold]] void pinCount(const Object *object) noexcept;

/// Acts as a memory barrier in every thread, so that their fast paths need none.
void fenceAllThreads() noexcept;

// A fork runs the newest handler first. So it takes the locks in the order in which they nest, and after the program's.
inline constexpr int heapLockPriority = 101, registryLockPriority = 102, forkDelayPriority = 103;

/// objc_autorelease, but a checked report keeps the line of the user's call.
template <class T> T *autoreleased(T *object) noexcept {
  autorelease(object);
  return object;
}

inline bool isPoolStart(PoolEntry entry) noexcept { return entry == poolStart || entry == abandonedPoolStart; }
inline Object *objectIn(PoolEntry entry) noexcept { return reinterpret_cast<Object *>(entry & ~(offerBit | boxBit)); }

} // namespace arc::detail
