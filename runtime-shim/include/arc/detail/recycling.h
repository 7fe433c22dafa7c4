// Keeps the memory of dead objects for a thread's next objects of the same size.
//
// Each block comes from the global `operator new` and may go to the global `operator delete`. So code that recycles can
// share its objects with code that does not, and any thread may free any object.
#pragma once

#include <arc/detail/config.h>

namespace arc::detail {

struct Recycler {
  struct [[gnu::may_alias]] Spare {
    Spare *next;
  };

  static constexpr std::size_t step = 8, largest = 256;
  static constexpr bool takes(std::size_t size) noexcept { return size <= largest && size % step == 0; }

  Spare *bySize[largest / step + 1];
  std::size_t room; ///< In bytes. It is 0 while recycling is off.
  bool isOffForGood;

  /// Null if there is none.
  void *take(std::size_t size) noexcept {
    Spare *spare = bySize[size / step];
    if (!spare) return nullptr;
    bySize[size / step] = spare->next;
    room += size;
    return spare;
  }

  void put(void *memory, std::size_t size) noexcept {
    static_cast<Spare *>(memory)->next = bySize[size / step];
    bySize[size / step] = static_cast<Spare *>(memory);
    room -= size;
  }
};

extern ARC_EXPORT __thread Recycler recycler ARC_TLS_MODEL;

/// Frees the memory, and starts or pauses the thread's recycling.
ARC_EXPORT void freeWithoutRoom(void *memory) noexcept;

[[gnu::always_inline]] inline void *allocateObject(std::size_t size) {
  void *spare = Recycler::takes(size) ? recycler.take(size) : nullptr;
  return spare ? spare : ::operator new(size);
}

[[gnu::always_inline]] inline void freeObject(void *memory, std::size_t size) noexcept {
  if (ARC_LIKELY(Recycler::takes(size) && recycler.room >= size))
    recycler.put(memory, size);
  else if (!Recycler::takes(size) || recycler.isOffForGood)
    ::operator delete(memory);
  else
    freeWithoutRoom(memory);
}

} // namespace arc::detail
