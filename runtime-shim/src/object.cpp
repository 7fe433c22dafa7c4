// The end of an object's life.
#include "internal.h"
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <pthread.h>
#include <utility>
#include <vector>
#ifdef ARC_CHECKED
#include "checked/registry.h"
#endif

namespace arc {

Object *Object::copyForCollection() { return detail::retainToStore(this); }
std::size_t Object::hashAsKey() const { return reinterpret_cast<std::size_t>(this); }
bool Object::equalsAsKey(const Object *other) const { return this == other; }

namespace detail {

__thread unsigned destructionDepth;
__thread unsigned uncheckedDepth = 4;

namespace {

__thread std::vector<const Object *> *waiting;

void destroy(const Object *object) noexcept {
#ifdef ARC_CHECKED
  checked::destroyLeavingZombie(object);
#else
  delete object;
#endif
}

[[gnu::noinline]] void destroyWithoutNesting(const Object *object) noexcept {
  if (waiting) return waiting->push_back(object);
  std::vector<const Object *> batch, next;
  waiting = &next;
  const unsigned depth = std::exchange(destructionDepth, maxDestructionDepth);
  destroy(object);
  while (!next.empty()) {
    batch.swap(next);
    for (const Object *each : batch) destroy(each);
    batch.clear();
  }
  destructionDepth = depth;
  waiting = nullptr;
}

void destroyNested(const Object *object) noexcept {
  ++destructionDepth;
  destroy(object);
  --destructionDepth;
}

/// The stack that one destructor is taken to need.
constexpr std::size_t stackPerDestructor = 16 << 10;

/// Very large on a stack that is not the thread's own, such as a fiber's.
std::size_t stackLeft() noexcept {
  static __thread void *bottom;
  static __thread std::size_t size;
  if (!size) {
    size = 1;
    if (pthread_attr_t attributes; pthread_getattr_np(pthread_self(), &attributes) == 0) {
      pthread_attr_getstack(&attributes, &bottom, &size);
      pthread_attr_destroy(&attributes);
    }
  }
  const std::size_t left =
      reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) - reinterpret_cast<std::uintptr_t>(bottom);
  return left < size ? left : SIZE_MAX;
}

[[gnu::noinline]] void destroyIfThereIsRoom(const Object *object) noexcept {
  // The last room is for the objects that wait.
  const std::size_t rooms = std::max<std::size_t>(stackLeft() / stackPerDestructor, 1) - 1;
  const std::size_t levels = std::min<std::size_t>(maxDestructionDepth - destructionDepth, rooms);
  if (!levels) return destroyWithoutNesting(object);
  const unsigned outer = std::exchange(uncheckedDepth, destructionDepth + levels);
  destroyNested(object);
  uncheckedDepth = outer;
}

} // namespace

void pinCount(const Object *object) noexcept {
  constexpr Word pinned = Word(3) << 62;
  Word word = loadWord(object);
  while (!__atomic_compare_exchange_n(&Access::word(object), &word, pinned | (word % countOne), true, __ATOMIC_RELAXED,
                                      __ATOMIC_RELAXED)) {
  }
}

void finishRelease(const Object *object, Word before) noexcept {
  if (ARC_UNLIKELY(isSaturated(before) || (before & stackBlockKind))) return pinCount(object); // Or a global block.
  Word &word = Access::word(object);
  announceAcquire(&word);
  if ((before & weakMask) && !singleThreaded()) // Another thread may be changing its only weak variable.
    __atomic_fetch_add(&word, countBias | dyingBit, __ATOMIC_RELAXED);
  else
    __atomic_store_n(&word, (before % countOne) | countBias | dyingBit, __ATOMIC_RELAXED);
  if (before & weakMask) clearWeakReferences(object);

  if (ARC_UNLIKELY(destructionDepth >= uncheckedDepth)) return destroyIfThereIsRoom(object);
  destroyNested(object);
}

void releaseVisibly(const Object *object) noexcept {
  if (!object) return;
  announceRelease(&Access::word(object));
  if (const Word before = decrement(object); wasLast(before)) finishRelease(object, before);
}

void fatal(const char *message) noexcept {
  std::fflush(stdout);
  std::fprintf(stderr, "arc: error: %s\n", message);
  std::abort();
}

} // namespace detail
} // namespace arc
