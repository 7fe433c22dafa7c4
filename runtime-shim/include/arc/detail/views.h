// One variable seen in place as another type of the same layout: a slot class as its pointer, and the reverse.
#pragma once

#include <arc/detail/slots.h>

namespace arc {

/// An __autoreleasing variable, for a template that assigns to it through a reference.
template <class P> class Autoreleasing : public bases::PointerLike<Autoreleasing<P>, P> {
public:
  constexpr Autoreleasing() noexcept : pointer_(nullptr) {}
  template <class V, detail::If<!std::is_same_v<detail::Clean<V>, Autoreleasing>> = 0, detail::IfConverts<V, P> = 0>
  Autoreleasing(V &&value) noexcept : pointer_(::objc_autorelease(detail::owned<P>(static_cast<V &&>(value)))) {}
  Autoreleasing(const Autoreleasing &other) noexcept : Autoreleasing(other.get()) {}

  Autoreleasing &operator=(const Autoreleasing &other) noexcept {
    detail::cellOf(this) = ::objc_retainAutorelease(other.get());
    return *this;
  }
  template <class V, detail::If<!std::is_same_v<detail::Clean<V>, Autoreleasing>> = 0, detail::IfConverts<V, P> = 0>
  Autoreleasing &operator=(V &&value) noexcept {
    detail::cellOf(this) = ::objc_autorelease(detail::owned<P>(static_cast<V &&>(value)));
    return *this;
  }

  P get() const noexcept { return detail::cellOf(this); }

private:
  P pointer_;
};

namespace detail {

/// `To`, with the qualifiers and the value category of what a forwarding reference deduces as V.
template <class V, class To>
using Like = std::conditional_t<std::is_lvalue_reference_v<V>, typename CopyCv<std::remove_reference_t<V>, To>::type &,
                                typename CopyCv<std::remove_reference_t<V>, To>::type &&>;

template <class To, class V> Like<V, To> viewLike(V &&variable) noexcept {
  return static_cast<Like<V, To>>(detail::viewAs<To>(variable));
}

template <class T> struct ToConstPointee;
template <class T> struct ToConstPointee<T *> {
  using type = const T *;
};
template <template <class> class SlotClass, class T> struct ToConstPointee<SlotClass<T *>> {
  using type = SlotClass<const T *>;
};

} // namespace detail

namespace qualified {

/// The plain pointer in a strong slot, for a template that deduces from a reference. Anything else stays as it is.
template <class V> constexpr decltype(auto) unwrap(V &&variable) noexcept {
  if constexpr (detail::isStrong<V>)
    return detail::viewLike<detail::Value<V>>(static_cast<V &&>(variable));
  else
    return static_cast<V &&>(variable);
}

/// For a variable that is about to be moved from.
template <class T, detail::If<!std::is_reference_v<T>> = 0> decltype(auto) asStrong(T &&variable) noexcept {
  return detail::viewLike<Strong<detail::Value<T>>>(static_cast<T &&>(variable));
}

template <class V> decltype(auto) asUnretained(V &&variable) noexcept {
  return detail::viewLike<Unretained<detail::Value<V>>>(static_cast<V &&>(variable));
}

template <class V> decltype(auto) asAutoreleasing(V &&variable) noexcept {
  return detail::viewLike<Autoreleasing<detail::Value<V>>>(static_cast<V &&>(variable));
}

/// Stands for the conversion of `T *&` to `const T *const &`, which a slot class does not have.
template <class S> const auto &asConst(const S &variable) noexcept {
  return detail::viewAs<typename detail::ToConstPointee<S>::type>(variable);
}

/// The same for that of `T **` to `const T *const *`.
template <class S> const auto *toConst(const S *variables) noexcept {
  return reinterpret_cast<const typename detail::ToConstPointee<S>::type *>(variables);
}

} // namespace qualified
} // namespace arc
