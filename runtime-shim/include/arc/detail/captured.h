// How a block captures an object that its stack copy need not hold: in a manual file, or where `-O` has proved it.
#pragma once

#include <arc/detail/slots.h>

namespace arc {

/// A capture as under -fno-objc-arc. It holds nothing in the stack block. A copy of it, which only the block's move
/// to the heap makes, retains the object, or moves a captured block to the heap too.
template <class P> class Captured : public bases::PointerLike<Captured<P>, P> {
public:
  constexpr explicit Captured(P pointer) noexcept : pointer_(pointer) {}
  Captured(const Captured &other) noexcept : pointer_(detail::retainToStore(other.pointer_)), owns_(true) {
    ARC_CHECK(stored(this, detail::toObject(pointer_)));
  }
  Captured &operator=(const Captured &) = delete;
  ~Captured() {
    if (!owns_) return;
    ARC_CHECK(stored(this, nullptr));
    detail::release(detail::toObject(pointer_));
  }

  constexpr P get() const noexcept { return pointer_; }

private:
  P pointer_;
  bool owns_ = false;
};

namespace qualified {

/// `[x = arc::captured(x)]`. Unlike `Captured<P>(x)`, this is also right where `x` is an outer block's capture, which
/// the constructor would take for a move to the heap; and it copies a value of any other type.
template <class V> auto captured(V &&variable) {
  if constexpr (detail::isManagedOrSlot<V>)
    return Captured<detail::Value<V>>(static_cast<detail::Value<V>>(variable));
  else
    return std::decay_t<V>(static_cast<V &&>(variable));
}

} // namespace qualified
} // namespace arc
