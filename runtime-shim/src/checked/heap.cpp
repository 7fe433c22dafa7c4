#include "checked/heap.h"
#include "internal.h"
#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <malloc.h>
#include <mutex>
#include <pthread.h>

extern "C" {
void *__libc_calloc(std::size_t count, std::size_t size);
void *__libc_realloc(void *memory, std::size_t size);
void *__libc_memalign(std::size_t alignment, std::size_t size);
void __libc_free(void *memory);
[[gnu::weak]] ARC_EXPORT int __sanitizer_install_malloc_and_free_hooks(void (*)(const volatile void *, std::size_t),
                                                                       void (*)(const volatile void *));
}

namespace arc::checked {

__thread const void *zombieToBe;

namespace {

QuietLock heapLock;
AddressMap<std::size_t> allocations;
std::atomic<bool> watching{true};

void noteAllocation(const volatile void *memory, std::size_t size) {
  if (!memory || !watching.load(std::memory_order_relaxed)) return;
  const std::lock_guard guard(heapLock);
  allocations.set(addressOf(memory), size);
}

/// Returns the size, or 0 for memory that was not seen.
std::size_t forgetAllocation(const volatile void *memory) {
  if (!memory || !watching.load(std::memory_order_relaxed)) return 0;
  const std::lock_guard guard(heapLock);
  const std::size_t *found = allocations.find(addressOf(memory));
  const std::size_t size = found ? *found : 0;
  allocations.erase(addressOf(memory));
  return size;
}

/// The newest zombies, as many as fit both limits.
class Quarantine {
public:
  void add(void *memory, std::size_t size) {
    const std::lock_guard guard(heapLock);
    while (added_ - freed_ == maxCount || (added_ > freed_ && bytes_ + size > maxBytes)) {
      const Zombie &oldest = zombies_[freed_++ % maxCount];
      bytes_ -= oldest.size;
      __libc_free(oldest.memory);
    }
    zombies_[added_++ % maxCount] = {memory, size};
    bytes_ += size;
  }

private:
  static constexpr std::size_t maxCount = 1 << 20, maxBytes = 256 << 20;
  struct Zombie {
    void *memory;
    std::size_t size;
  } zombies_[maxCount];
  std::size_t added_, freed_, bytes_;
} quarantine;

/// malloc's own pointers to the next chunk would otherwise point into the last word of an allocation.
std::size_t padded(std::size_t size) { return std::max(size, size + sizeof(void *)); }

void *noted(void *memory, std::size_t size) {
  noteAllocation(memory, size);
  return memory;
}

// A sanitizer's malloc takes precedence over the one below. It reports through hooks, and has its own quarantine.
[[gnu::constructor(detail::heapLockPriority)]] void watchHeap() {
  if (__sanitizer_install_malloc_and_free_hooks)
    __sanitizer_install_malloc_and_free_hooks(noteAllocation,
                                              [](const volatile void *memory) { forgetAllocation(memory); });
  const auto unlock = [] { heapLock.unlock(); };
  pthread_atfork([] { heapLock.lock(); }, unlock, unlock);
}

} // namespace

std::vector<Range> finalAllocations() {
  watching = false;
  std::vector<Range> ranges;
  allocations.forEach([&](Address begin, std::size_t size) { ranges.push_back({begin, begin + size}); });
  std::sort(ranges.begin(), ranges.end(), [](Range a, Range b) { return a.begin < b.begin; });
  return ranges;
}

extern "C" {

// Memory is zeroed, so that pointers from its last use do not hide a leak.
ARC_EXPORT void *malloc(std::size_t size) noexcept { return noted(__libc_calloc(1, padded(size)), size); }

ARC_EXPORT void *calloc(std::size_t count, std::size_t size) noexcept {
  std::size_t total;
  if (__builtin_mul_overflow(count, size, &total)) total = SIZE_MAX;
  return noted(__libc_calloc(1, padded(total)), total);
}

ARC_EXPORT void *realloc(void *memory, std::size_t size) noexcept {
  const std::size_t oldSize = forgetAllocation(memory);
  void *moved = __libc_realloc(memory, size ? padded(size) : 0);
  if (!moved && size) noteAllocation(memory, oldSize);
  return noted(moved, size);
}

ARC_EXPORT void *memalign(std::size_t alignment, std::size_t size) noexcept {
  return noted(__libc_memalign(alignment, padded(size)), size);
}

ARC_EXPORT void *aligned_alloc(std::size_t alignment, std::size_t size) noexcept { return memalign(alignment, size); }

ARC_EXPORT int posix_memalign(void **result, std::size_t alignment, std::size_t size) noexcept {
  if (alignment < sizeof(void *) || (alignment & (alignment - 1))) return EINVAL;
  void *memory = memalign(alignment, size);
  if (!memory) return ENOMEM;
  *result = memory;
  return 0;
}

ARC_EXPORT void free(void *memory) noexcept {
  const std::size_t size = forgetAllocation(memory);
  if (Range{addressOf(memory), addressOf(memory) + size}.contains(addressOf(zombieToBe))) {
    zombieToBe = nullptr;
    quarantine.add(memory, size);
  } else {
    __libc_free(memory);
  }
}

} // extern "C"
} // namespace arc::checked
