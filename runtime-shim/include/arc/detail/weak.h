// Weak variables. Each holds the typed pointer, and is known to its object, so that the last release
// can set it to null. The variable's lowest bit is a lock: while it is set, the object's memory cannot be freed.
// Whoever takes that lock, or a record's, holds a ForkDelay.
#pragma once

#include <arc/detail/block.h>
#include <arc/detail/fork.h>
#include <arc/detail/thread.h>

namespace arc::detail {

/// A weak variable of any type.
struct [[gnu::may_alias]] WeakCell {
  static constexpr std::uintptr_t lockBit = 1;
  std::uintptr_t bits;

  template <class S> static WeakCell *at(S *slot) noexcept {
    return static_cast<WeakCell *>(const_cast<void *>(static_cast<const volatile void *>(slot)));
  }

  std::uintptr_t peek() const noexcept { return __atomic_load_n(&bits, __ATOMIC_ACQUIRE); }

  bool tryLock(std::uintptr_t seen) noexcept {
    return !(seen & lockBit) &&
           __atomic_compare_exchange_n(&bits, &seen, seen | lockBit, false, __ATOMIC_ACQUIRE, __ATOMIC_RELAXED);
  }

  /// Returns the pointer.
  inline void *lock() noexcept;

  /// For a variable that nobody else knows yet.
  void startLocked() noexcept { __atomic_store_n(&bits, lockBit, __ATOMIC_RELAXED); }

  void unlock(void *address) noexcept {
    __atomic_store_n(&bits, reinterpret_cast<std::uintptr_t>(address), __ATOMIC_RELEASE);
  }
};

ARC_EXPORT void backOff(unsigned attempt) noexcept;

// The caller holds the cells' locks. Adding fails if the object is dying.
ARC_EXPORT bool addWeakCell(const Object *object, WeakCell *cell) noexcept;
ARC_EXPORT void removeWeakCell(const Object *object, WeakCell *cell) noexcept;
ARC_EXPORT void replaceWeakCell(const Object *object, WeakCell *from, WeakCell *to) noexcept;

void *WeakCell::lock() noexcept {
  std::uintptr_t seen = peek();
  if (!singleThreaded())
    for (unsigned attempt = 0; ARC_UNLIKELY(!tryLock(seen)); seen = peek()) backOff(attempt++);
  return reinterpret_cast<void *>(seen);
}

template <class P> P initWeakOfObject(WeakCell *cell, P value) noexcept {
  const Object *object = detail::toObject(value);
  ARC_CHECK(before(checked::Operation::storeWeak, object));
  const ForkDelay delay;
  cell->startLocked();
  if (object && !addWeakCell(object, cell)) value = nullptr;
  cell->unlock(detail::toAddress(value));
  return value;
}

template <class P> P storeWeakOfObject(WeakCell *cell, P value) noexcept {
  const Object *object = detail::toObject(value);
  ARC_CHECK(before(checked::Operation::storeWeak, object));
  if (!object && !cell->peek()) return value;
  const ForkDelay delay;
  const Object *old = detail::toObject(detail::fromAddress<P>(cell->lock()));
  if (old != object) {
    if (old) removeWeakCell(old, cell);
    if (object && !addWeakCell(object, cell)) value = nullptr;
  }
  cell->unlock(detail::toAddress(value));
  return value;
}

template <class To, class From> void copyWeakOfObject(WeakCell *to, WeakCell *from) noexcept {
  const ForkDelay delay;
  void *address = from->lock();
  detail::initWeakOfObject<To>(to, detail::fromAddress<From>(address));
  from->unlock(address);
}

template <class To, class From> void moveWeakOfObject(WeakCell *to, WeakCell *from) noexcept {
  const ForkDelay delay;
  const To value = detail::fromAddress<From>(from->lock());
  to->startLocked();
  if (const Object *object = detail::toObject(value)) replaceWeakCell(object, from, to);
  to->unlock(detail::toAddress(value));
  from->unlock(nullptr);
}

template <class P> P loadWeakLocking(WeakCell *cell) noexcept {
  const std::uintptr_t seen = cell->peek();
  if (!seen) return nullptr;
  const ForkDelay delay;
  void *address = ARC_LIKELY(cell->tryLock(seen)) ? reinterpret_cast<void *>(seen) : cell->lock();
  const P value = detail::fromAddress<P>(address);
  const bool alive = address && detail::tryRetain(detail::toObject(value));
  cell->unlock(address);
  if (!alive) return nullptr;
  ARC_CHECK(before(checked::Operation::loadWeak, detail::toObject(value)));
  return value;
}

template <class P> inline P loadWeakRetainedOfObject(WeakCell *cell) noexcept {
  if (!singleThreaded()) return detail::loadWeakLocking<P>(cell);
  const P value = detail::fromAddress<P>(reinterpret_cast<void *>(cell->bits));
  ARC_CHECK(before(checked::Operation::loadWeak, detail::toObject(value)));
  detail::retain(detail::toObject(value));
  return value;
}

template <class P> P storeWeak(WeakCell *cell, P value) noexcept {
  if constexpr (isCounted<P>)
    return CountedWeak<P>::store(cell, value);
  else
    return detail::storeWeakOfObject(cell, value);
}

template <class P> P initWeak(WeakCell *cell, P value) noexcept {
  if constexpr (isCounted<P>) {
    cell->bits = 0;
    return CountedWeak<P>::store(cell, value);
  } else {
    return detail::initWeakOfObject(cell, value);
  }
}

template <class P> inline P loadWeakRetained(WeakCell *cell) noexcept {
  if constexpr (isCounted<P>)
    return CountedWeak<P>::loadRetained(cell);
  else
    return detail::loadWeakRetainedOfObject<P>(cell);
}

template <class To, class From> void copyWeak(WeakCell *to, WeakCell *from) noexcept {
  if constexpr (isCounted<From>) {
    const From held = detail::loadWeakRetained<From>(from);
    detail::initWeak<To>(to, held);
    detail::release(detail::toObject(held));
  } else {
    detail::copyWeakOfObject<To, From>(to, from);
  }
}

template <class To, class From> void moveWeak(WeakCell *to, WeakCell *from) noexcept {
  if constexpr (isCounted<From>) {
    detail::copyWeak<To, From>(to, from);
    detail::storeWeak<From>(from, nullptr);
  } else {
    detail::moveWeakOfObject<To, From>(to, from);
  }
}

} // namespace arc::detail
