// A slot that an sjlj throw releases without a guard beside it.
#pragma once

#include <arc/detail/generic.h>
#include <arc/detail/slots.h>

/// Initialises a header's variable in a template: a Strong becomes a Linked one.
#define ARC_LINK(...) ARC_APPLY(Link, __VA_ARGS__)

namespace arc {

/// A Strong<P> or Weak<P> declared in the header of a for, if, while or switch, where no ARC_GUARD can be written:
/// `for (arc::Linked<arc::Strong<Node *>> node = head; node; ...)`. Under ARC_SJLJ it joins the chain of cleanups.
///
/// A copy does not join, because a capture or a container may take it off the stack. To start one such variable from
/// another, write `= other.slot()`.
template <class SlotClass> class Linked : public SlotClass, public bases::Unwindable<Linked<SlotClass>> {
  static_assert(detail::isStrong<SlotClass> || detail::isWeak<SlotClass>, "only Strong and Weak need to be linked");
  using P = detail::Value<SlotClass>;

public:
  Linked() noexcept { this->link(); }
  Linked(std::nullptr_t) noexcept : Linked() {}

  template <class V, detail::If<!std::is_same_v<detail::Clean<V>, Linked>> = 0, detail::IfConverts<V, P> = 0>
  Linked(V &&value) noexcept : SlotClass(static_cast<V &&>(value)) {
    this->link();
  }

  Linked(const Linked &other) noexcept : SlotClass(other.slot()), bases::Unwindable<Linked>() {}
  Linked(Linked &&other) noexcept : SlotClass(static_cast<SlotClass &&>(other)) {}

  using SlotClass::operator=;
  Linked &operator=(const Linked &other) noexcept {
    slot() = other.slot();
    return *this;
  }
  Linked &operator=(Linked &&other) noexcept {
    slot() = static_cast<SlotClass &&>(other);
    return *this;
  }

  SlotClass &slot() noexcept { return *this; }
  const SlotClass &slot() const noexcept { return *this; }
};

template <class P> Linked(Strong<P>) -> Linked<Strong<P>>;
template <class P> Linked(Weak<P>) -> Linked<Weak<P>>;

namespace detail {
template <class T> struct ToLinked {
  using type = std::conditional_t<isStrong<T> || isWeak<T>, Linked<T>, T>;
};
template <class SlotClass> struct ToLinked<Linked<SlotClass>> : ToLinked<SlotClass> {};
} // namespace detail

/// For a template: Linked<T> if T is a Strong or Weak, and otherwise T.
template <class T> using LinkedSlot = typename detail::Through<detail::ToLinked, T>::type;

namespace generic {
struct Link {
  template <class V, If<detail::isStrong<V>> = 0> Linked<Strong<Value<V>>> operator,(V &&slot) const noexcept {
    return Strong<Value<V>>(static_cast<V &&>(slot));
  }
};
} // namespace generic

} // namespace arc

template <class SlotClass> struct std::hash<arc::Linked<SlotClass>> : std::hash<SlotClass> {};
