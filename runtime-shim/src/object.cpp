// The end of an object's life.
#include "internal.h"
#include <cstdio>
#include <cstdlib>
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
  destroy(object);
  while (!next.empty()) {
    batch.swap(next);
    for (const Object *each : batch) destroy(each);
    batch.clear();
  }
  waiting = nullptr;
}

/// Moves the count to the middle of the saturated range, from where no race can carry it out.
[[gnu::cold]] void pinCount(const Object *object) noexcept {
  constexpr Word pinned = Word(3) << 62;
  Word word = loadWord(object);
  while (!__atomic_compare_exchange_n(&Access::word(object), &word, pinned | (word % countOne), true, __ATOMIC_RELAXED,
                                      __ATOMIC_RELAXED)) {
  }
}

} // namespace

void finishRelease(const Object *object, Word before) noexcept {
  if (ARC_UNLIKELY(isSaturated(before) || (before & stackBlockKind))) return pinCount(object); // Or a global block.
  Word &word = Access::word(object);
  announceAcquire(&word);
  __atomic_store_n(&word, (before % countOne) | countBias | dyingBit, __ATOMIC_RELAXED);
  if (before & weakMask) clearWeakReferences(object);

  if (ARC_UNLIKELY(destructionDepth == maxDestructionDepth)) return destroyWithoutNesting(object);
  ++destructionDepth;
  destroy(object);
  --destructionDepth;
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
