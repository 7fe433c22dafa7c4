// What `-O` writes where it has proved that a count need not change.
#pragma once

#include <arc/detail/cleanup.h>
#include <arc/detail/slots.h>

namespace arc {
namespace detail {

/// Spans a call in which nothing is released, and tells the getters in it that their results need no owner. Caller and
/// callee may be rewritten apart: a getter that nobody tells makes an offer, and an offer made all the same is undone.
class Loan : public bases::Unwindable<Loan> {
public:
  Loan() noexcept : mark_(thisThread.size), wasBorrowing_(thisThread.isBorrowing) {
    thisThread.isBorrowing = true;
    link();
  }
  [[gnu::always_inline]] ~Loan() {
    if (isOpen_) thisThread.isBorrowing = wasBorrowing_;
  }

  template <class V> [[gnu::always_inline]] Value<V> take(const V &result ARC_SITE) noexcept {
    ARC_AT_SITE;
    thisThread.isBorrowing = wasBorrowing_;
    isOpen_ = false;
    const Value<V> pointer = result;
    if (ARC_UNLIKELY(thisThread.size > mark_) && detail::claim(detail::toObject(pointer), mark_))
      detail::release(detail::toObject(pointer));
    return pointer;
  }

private:
  std::size_t mark_;
  bool wasBorrowing_, isOpen_ = true;
};

} // namespace detail

namespace qualified {

/// Returns an object that something else owns: as it is to ARC_BORROW, and retained and offered to any other caller.
template <class V> [[gnu::always_inline]] inline detail::Value<V> lend(const V &object ARC_SITE) noexcept {
  if (detail::thisThread.isBorrowing) return object;
  return ::objc_retainAutoreleaseReturnValue(object ARC_PASS_SITE);
}

/// objc_storeStrong that takes the reference of a local, and leaves that null. If the store destroys the old value, the
/// local keeps a reference after all, since the destructor may overwrite the slot.
template <class S, class V> inline void moveStrong(S *slot, V &local ARC_SITE) noexcept {
  ARC_AT_SITE;
  const detail::Value<S> fresh = local, old = detail::cellOf(slot);
  detail::cellOf(slot) = fresh;
  ARC_CHECK(stored(slot, detail::toObject(fresh)));
  if constexpr (detail::isCounted<detail::Value<S>>) {
    if (!old) return void(qualified::take(local));
    detail::retain(detail::toObject(fresh));
    detail::release(detail::toObject(old));
  } else if (const detail::Word before = old ? detail::decrement(detail::toObject(old)) : 0;
             old && detail::wasLast(before)) {
    detail::retain(detail::toObject(fresh));
    detail::finishReleaseLocally(detail::toObject(old), before);
  } else {
    qualified::take(local);
  }
}

} // namespace qualified
} // namespace arc

/// A macro, because it must act before its argument is evaluated.
#define ARC_BORROW arc::detail::Loan().take
