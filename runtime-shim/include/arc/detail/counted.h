// The runtime's operations on an object that a library counts, beside those on an arc::Object.
#pragma once

#include <arc/detail/thread.h>
#include <arc/detail/traits.h>

namespace arc::detail {

/// T is the profile's root class, unless the object has that base more than once.
template <class T> struct Counted {
  using Root = RootOf<T>;
  T *pointer;

  explicit operator bool() const noexcept { return pointer != nullptr; }
  /// A library may hand an object to a callback while it is finalised, and must not see it retained then.
  bool isAlive() const noexcept { return pointer && !ArcDying<Root>::test(pointer); }
};

template <class T> auto toCounted(const volatile T *pointer) noexcept {
  using Root = RootOf<T>;
  T *const object = const_cast<T *>(pointer);
  if constexpr (std::is_convertible_v<T *, Root *>)
    return Counted<Root>{object};
  else if constexpr (std::is_void_v<typename ArcCountedLike<T>::Root>)
    return Counted<T>{object};
  else
    return Counted<Root>{reinterpret_cast<Root *>(object)};
}

/// The reverse. A virtual base leaves only the dynamic way.
template <class P, class Root> auto fromRoot(Root *root, int) noexcept -> decltype(static_cast<P>(root)) {
  return static_cast<P>(root);
}
template <class P, class Root> P fromRoot(Root *root, long) noexcept {
  if constexpr (std::is_convertible_v<P, const volatile Root *>)
    return dynamic_cast<P>(root);
  else
    return reinterpret_cast<P>(root);
}

template <class T> void retain(Counted<T> object) noexcept {
  if (object.isAlive()) ArcCounting<RootOf<T>>::retain(object.pointer);
}

template <class T> void release(Counted<T> object) noexcept {
  if (object.isAlive()) ArcCounting<RootOf<T>>::release(object.pointer);
}

/// True for an object that lives by value, or is being built or destroyed: its next last release would delete it.
template <class T> bool isUnowned([[maybe_unused]] Counted<T> object) noexcept {
  if constexpr (ArcSparing<RootOf<T>>::isPossible)
    return object && ArcSparing<RootOf<T>>::isUnowned(object.pointer);
  else
    return false;
}

/// Stands for a counted object in a pool or an exception, and owns one reference to it.
struct ARC_EXPORT CountedBox final : Object {
  /// `isLent` if a library is about to be given the object at +0.
  using End = void (*)(void *pointer, bool isLent) noexcept;

  void *pointer = nullptr;
  End end = nullptr;

  ~CountedBox() override;
  /// Reuses the thread's last one.
  static CountedBox *make(void *pointer, End end) noexcept;
  /// Leaves the reference to the caller.
  void unpack() noexcept;

  /// Null unless the entry is the offer of a box.
  static CountedBox *offeredIn(PoolEntry entry) noexcept {
    constexpr std::uintptr_t marks = offerBit | boxBit;
    return (entry & marks) == marks ? reinterpret_cast<CountedBox *>(entry - marks) : nullptr;
  }
  /// The same for the newest entry, if it was made since the pool had `mark` entries.
  static CountedBox *offeredSince(std::size_t mark) noexcept {
    return thisThread.size > mark ? offeredIn(thisThread.entries[thisThread.size - 1]) : nullptr;
  }
  void offer() const noexcept { addToPool(reinterpret_cast<std::uintptr_t>(this) | offerBit | boxBit); }
};

template <class T> void endBoxed(void *pointer, [[maybe_unused]] bool isLent) noexcept {
  using Root = RootOf<T>;
  T *const object = static_cast<T *>(pointer);
  if constexpr (ArcSparing<Root>::isPossible) {
    if (isLent) return ArcSparing<Root>::spare(object);
  } else if constexpr (ArcAutoreleasing<Root>::isPossible) {
    if (isLent) return ArcAutoreleasing<Root>::autorelease(object);
  }
  detail::release(Counted<T>{object});
}

/// An arc::Object that takes over the caller's reference.
template <class T> CountedBox *boxed(Counted<T> owned) noexcept {
  return owned.isAlive() ? CountedBox::make(owned.pointer, &detail::endBoxed<T>) : nullptr;
}
inline Object *boxed(Object *owned) noexcept { return owned; }

template <class T> void autorelease(Counted<T> object) noexcept { detail::autorelease(detail::boxed(object)); }

template <class T> void offer(Counted<T> object) noexcept {
  if (const CountedBox *box = detail::boxed(object)) box->offer();
}

template <class T> bool claim(Counted<T> object, std::size_t mark) noexcept {
  CountedBox *const box = CountedBox::offeredSince(mark);
  if (!box || box->pointer != object.pointer) return false;
  --thisThread.size;
  box->unpack();
  return true;
}

template <class T> bool claimBuried(Counted<T> object) noexcept {
  CountedBox *const box = CountedBox::offeredIn(detail::takeBuried([&](PoolEntry entry) {
    return CountedBox::offeredIn(entry) && CountedBox::offeredIn(entry)->pointer == object.pointer;
  }));
  if (box) box->unpack();
  return box != nullptr;
}

/// The library's own kind of weak reference, in the one word of a weak variable, which starts as zero.
template <class P> struct CountedWeak {
  using Watcher = typename ArcWatching<RootOf<std::remove_cv_t<std::remove_pointer_t<P>>>>::Watcher;
  static_assert(!std::is_void_v<Watcher>, "this library has no weak references");

  static P store(void *word, P value) noexcept {
    const auto object = detail::toCounted(value);
    Watcher::store(word, object.isAlive() ? object.pointer : nullptr);
    return value;
  }

  static P loadRetained(void *word) noexcept { return detail::fromRoot<P>(Watcher::loadRetained(word), 0); }
};

} // namespace arc::detail

#if defined(ARC_CHECKED) && !defined(ARC_SOURCE_VIEW)
namespace arc::checked {
/// The checked runtime follows only its own objects.
template <class T> void stored(const volatile void *, detail::Counted<T>) noexcept {}
} // namespace arc::checked
#endif
