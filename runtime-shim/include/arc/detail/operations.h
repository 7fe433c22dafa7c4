// The objc_* functions. They accept null, keep their argument's type, and take slots where they take pointers.
#pragma once

#include <arc/detail/weak.h>

namespace arc {
namespace detail {

/// The pointer in a strong variable, plain or Strong. Both are accessed as a P, so either may be viewed as the other.
template <class S> auto &cellOf(S *slot) noexcept {
  using Cell = typename CopyCv<S, Value<S>>::type;
  return *static_cast<Cell *>(const_cast<void *>(static_cast<const volatile void *>(slot)));
}

/// `value` as a P at +1, fit for a strong variable.
template <class P, class V> P owned(V &&value) noexcept {
  if constexpr (isExpiringStrong<V>)
    return value.detach();
  else if constexpr (isWeak<V>)
    return detail::loadWeakRetained<Value<V>>(WeakCell::at(&value));
  else
    return detail::retainToStore<P>(static_cast<V &&>(value));
}

/// Stores first, so that the old value's destructor sees the new one.
template <class S> void storeOwned(S *slot, Value<S> fresh) noexcept {
  auto &cell = detail::cellOf(slot);
  const Value<S> old = const_cast<Value<S> &>(cell);
  const_cast<Value<S> &>(cell) = fresh;
  ARC_CHECK(stored(slot, detail::toObject(fresh)));
  detail::release(detail::toObject(old));
}

/// Calls `store` with `value` as a P, which stays alive meanwhile.
template <class P, class V> P storeBorrowed(P (*store)(WeakCell *, P) noexcept, WeakCell *cell, V &&value) noexcept {
  if constexpr (isWeak<V>) {
    const P held = detail::owned<P>(value);
    const P stored = store(cell, held);
    detail::release(detail::toObject(held));
    return stored;
  } else {
    return store(cell, static_cast<V &&>(value));
  }
}

/// The plain type of an operand. Ill-formed for 0 and NULL, which go to the overloads for std::nullptr_t.
template <class V> using Operand = std::enable_if_t<!std::is_integral_v<V>, Value<V>>;

/// A stack block, or an object without owners. The pool could outlast either.
inline bool outlastsReleases(const Object *object) noexcept { return (loadWord(object) & kindMask) == stackBlockKind; }
template <class T> bool outlastsReleases(Counted<T> object) noexcept { return detail::isUnowned(object); }

/// Notes the pool's size before a call, and afterwards takes over only an offer made since.
class Claim {
public:
  Claim() noexcept : mark_(thisThread.size) {}
  constexpr explicit Claim(std::size_t mark) noexcept : mark_(mark) {}

  template <class V> Operand<Clean<V>> take(V &&result ARC_SITE) const noexcept {
    ARC_AT_SITE;
    if constexpr (!isSlot<V>)
      if (ARC_LIKELY(detail::claim(detail::toObject(result), mark_))) return result;
    return detail::owned<Value<V>>(static_cast<V &&>(result));
  }
  std::nullptr_t take(std::nullptr_t) const noexcept { return nullptr; }

private:
  std::size_t mark_;
};

} // namespace detail

namespace qualified {

/// Keeps a constructor's parameter alive until its body calls claimInBody. If an initialiser throws, the pool has it.
template <class P> void offerToBody(const P &parameter ARC_SITE) noexcept {
  ARC_AT_SITE;
  const auto object = detail::toObject(parameter);
  if (!object || detail::outlastsReleases(object)) return;
  detail::retain(object);
  detail::offer(object);
}

template <class P> void claimInBody(const P &parameter ARC_SITE) noexcept {
  ARC_AT_SITE;
  if (parameter && !detail::claimBuried(detail::toObject(parameter))) detail::retain(detail::toObject(parameter));
}

/// objc_retainAutoreleasedReturnValue for a result whose call has already been made.
template <class V> detail::Value<V> claimOffer(V &&result ARC_SITE) noexcept {
  return detail::Claim(0).take(static_cast<V &&>(result) ARC_PASS_SITE);
}

/// The same for a structured binding, which then owns the pointer that it was given.
template <class P> void claimInPlace(const P &binding ARC_SITE) noexcept { arc::claimOffer(binding ARC_PASS_SITE); }

} // namespace qualified
} // namespace arc

// Counts

template <class V> inline arc::detail::Operand<V> objc_retain(const V &object ARC_SITE) noexcept {
  ARC_AT_SITE;
  if constexpr (arc::detail::isWeak<V>) {
    return arc::detail::owned<arc::detail::Value<V>>(object);
  } else {
    const arc::detail::Value<V> pointer = object;
    arc::detail::retain(arc::detail::toObject(pointer));
    return pointer;
  }
}

template <class V, class P = arc::detail::Operand<V>> inline void objc_release(const V &object ARC_SITE) noexcept {
  ARC_AT_SITE;
  arc::detail::release(arc::detail::toObject(static_cast<P>(object)));
}

/// Copies a stack block to the heap, and retains anything else.
template <class V> inline arc::detail::Operand<V> objc_retainBlock(const V &block ARC_SITE) noexcept {
  ARC_AT_SITE;
  using P = arc::detail::Value<V>;
  if constexpr (std::is_same_v<P, arc::id> || std::is_same_v<P, const arc::Object *>) {
    if constexpr (!arc::detail::isWeak<V>) return arc::detail::retainOrCopy(const_cast<arc::id>(static_cast<P>(block)));
  }
  return arc::detail::owned<P>(block);
}

// Pools

inline void *objc_autoreleasePoolPush(ARC_ONLY_SITE) noexcept {
  ARC_AT_SITE;
  return arc::detail::pushPool();
}

inline void objc_autoreleasePoolPop(void *token ARC_SITE) noexcept {
  ARC_AT_SITE;
  arc::detail::popPool(token);
}

template <class V> inline arc::detail::Operand<V> objc_autorelease(const V &object ARC_SITE) noexcept {
  ARC_AT_SITE;
  const arc::detail::Value<V> pointer = object;
  arc::detail::autorelease(arc::detail::toObject(pointer));
  return pointer;
}

/// A block moves to the heap first, since the pool may outlive its frame.
template <class V> inline arc::detail::Operand<V> objc_retainAutorelease(const V &object ARC_SITE) noexcept {
  ARC_AT_SITE;
  const auto pointer = arc::detail::owned<arc::detail::Value<V>>(object);
  arc::detail::autorelease(arc::detail::toObject(pointer));
  return pointer;
}

// Results

/// Autoreleases in a way that the caller can undo.
template <class V> inline arc::detail::Operand<V> objc_autoreleaseReturnValue(const V &object ARC_SITE) noexcept {
  ARC_AT_SITE;
  const arc::detail::Value<V> pointer = object;
  arc::detail::offer(arc::detail::toObject(pointer));
  return pointer;
}

template <class V> inline arc::detail::Operand<V> objc_retainAutoreleaseReturnValue(const V &object ARC_SITE) noexcept {
  ARC_AT_SITE;
  const auto pointer = arc::detail::owned<arc::detail::Value<V>>(object);
  arc::detail::offer(arc::detail::toObject(pointer));
  return pointer;
}

/// A macro, because it must look at the pool before its argument is evaluated.
#define objc_retainAutoreleasedReturnValue ::arc::detail::Claim().take

// Strong variables

template <class S, class V, arc::detail::IfConverts<V, arc::detail::Value<S>> = 0>
inline S &objc_storeStrong(S *slot, V &&value ARC_SITE) noexcept {
  static_assert(!std::is_const_v<S> && !arc::detail::isWeak<S>, "the slot must be a modifiable strong variable");
  ARC_AT_SITE;
  arc::detail::storeOwned(slot, arc::detail::owned<arc::detail::Value<S>>(static_cast<V &&>(value)));
  return *slot;
}

template <class S> inline S &objc_storeStrong(S *slot, std::nullptr_t ARC_SITE) noexcept {
  static_assert(!std::is_const_v<S> && !arc::detail::isWeak<S>, "the slot must be a modifiable strong variable");
  ARC_AT_SITE;
  arc::detail::storeOwned(slot, nullptr);
  return *slot;
}

// Weak variables

template <class S, class V, arc::detail::IfConverts<V, arc::detail::Value<S>> = 0>
inline arc::detail::Value<S> objc_initWeak(S *slot, V &&value ARC_SITE) noexcept {
  ARC_AT_SITE;
  using namespace arc::detail;
  return storeBorrowed<Value<S>>(initWeak, WeakCell::at(slot), static_cast<V &&>(value));
}

template <class S> inline arc::detail::Value<S> objc_initWeak(S *slot, std::nullptr_t) noexcept {
  arc::detail::WeakCell::at(slot)->bits = 0;
  return nullptr;
}

template <class S, class V, arc::detail::IfConverts<V, arc::detail::Value<S>> = 0>
inline arc::detail::Value<S> objc_storeWeak(S *slot, V &&value ARC_SITE) noexcept {
  ARC_AT_SITE;
  using namespace arc::detail;
  return storeBorrowed<Value<S>>(storeWeak, WeakCell::at(slot), static_cast<V &&>(value));
}

template <class S> inline arc::detail::Value<S> objc_storeWeak(S *slot, std::nullptr_t ARC_SITE) noexcept {
  ARC_AT_SITE;
  return arc::detail::storeWeak<arc::detail::Value<S>>(arc::detail::WeakCell::at(slot), nullptr);
}

template <class To, class From> inline void objc_copyWeak(To *to, From *from ARC_SITE) noexcept {
  ARC_AT_SITE;
  using namespace arc::detail;
  copyWeak<Value<To>, Value<From>>(WeakCell::at(to), WeakCell::at(from));
}

/// Leaves `from` null.
template <class To, class From> inline void objc_moveWeak(To *to, From *from) noexcept {
  using namespace arc::detail;
  moveWeak<Value<To>, Value<From>>(WeakCell::at(to), WeakCell::at(from));
}

template <class S> inline void objc_destroyWeak(S *slot) noexcept { ::objc_storeWeak(slot, nullptr); }

template <class S> inline arc::detail::Value<S> objc_loadWeakRetained(S *slot ARC_SITE) noexcept {
  ARC_AT_SITE;
  return arc::detail::loadWeakRetained<arc::detail::Value<S>>(arc::detail::WeakCell::at(slot));
}

template <class S> inline arc::detail::Value<S> objc_loadWeak(S *slot ARC_SITE) noexcept {
  ARC_AT_SITE;
  const auto pointer = arc::detail::loadWeakRetained<arc::detail::Value<S>>(arc::detail::WeakCell::at(slot));
  arc::detail::autorelease(arc::detail::toObject(pointer));
  return pointer;
}

// Null literals

inline std::nullptr_t objc_retain(std::nullptr_t) noexcept { return nullptr; }
inline void objc_release(std::nullptr_t) noexcept {}
inline std::nullptr_t objc_retainBlock(std::nullptr_t) noexcept { return nullptr; }
inline std::nullptr_t objc_autorelease(std::nullptr_t) noexcept { return nullptr; }
inline std::nullptr_t objc_retainAutorelease(std::nullptr_t) noexcept { return nullptr; }
inline std::nullptr_t objc_autoreleaseReturnValue(std::nullptr_t) noexcept { return nullptr; }
inline std::nullptr_t objc_retainAutoreleaseReturnValue(std::nullptr_t) noexcept { return nullptr; }

// The interface of -fblocks, which also takes blocks as `void *`

template <class V> inline arc::detail::Value<V> Block_copy(const V &block ARC_SITE) noexcept {
  ARC_AT_SITE;
  using namespace arc::detail;
  return fromAddress<Value<V>>(retainOrCopy(static_cast<arc::id>(toAddress<Value<V>>(block))));
}

template <class V> inline void Block_release(const V &block ARC_SITE) noexcept {
  ARC_AT_SITE;
  using namespace arc::detail;
  const auto *object = static_cast<arc::id>(toAddress<Value<V>>(block));
  // As with -fblocks, releasing a stack block that was never copied does nothing.
  if (object && (loadWord(object) & kindMask) != stackBlockKind) arc::detail::release(object);
}
