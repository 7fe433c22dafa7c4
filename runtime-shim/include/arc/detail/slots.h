// Slot classes: variables that count for themselves, for storage that C++ copies and destroys.
#pragma once

#include <arc/detail/cleanup.h>
#include <arc/detail/operations.h>
#include <typeindex> // The lightest header that declares std::hash.

namespace arc {
namespace detail {

struct Adopt {};

/// What a read through Self gives: the pointer, or for a weak variable something that keeps the object alive.
template <class Self> auto pinned(const Self &slot) noexcept {
  if constexpr (isWeak<Self>)
    return Temporary<Value<Self>>(Adopt(), detail::owned<Value<Self>>(slot));
  else
    return slot.get();
}

} // namespace detail

namespace bases {

/// Makes a class with get() behave like the pointer that it holds.
template <class Self, class P> class PointerLike {
public:
  constexpr operator P() const noexcept { return self().get(); }
  auto operator->() const noexcept { return detail::pinned(self()); }
  std::remove_pointer_t<P> &operator*() const noexcept { return *self().get(); }

private:
  friend Self;
  PointerLike() = default;

  constexpr const Self &self() const noexcept { return static_cast<const Self &>(*this); }
};

template <class Self, class R, class... A, bool isNoexcept>
class PointerLike<Self, Block<R(A...) noexcept(isNoexcept)>> {
  using P = Block<R(A...) noexcept(isNoexcept)>;

public:
  constexpr operator P() const noexcept { return self().get(); }
  constexpr operator void *() const noexcept { return self().get(); }
  explicit operator Object *() const noexcept { return object(); }
  Object *object() const noexcept { return self().get().object(); }

  R operator()(A... arguments) const noexcept(isNoexcept) {
    return detail::invokeBlock<R, A...>(detail::pinned(self()).object(), static_cast<A &&>(arguments)...);
  }

private:
  friend Self;
  PointerLike() = default;

  constexpr const Self &self() const noexcept { return static_cast<const Self &>(*this); }
};

} // namespace bases

/// A __strong variable.
template <class P> class Strong : public bases::PointerLike<Strong<P>, P> {
public:
  constexpr Strong() noexcept : pointer_(nullptr) {}
  constexpr Strong(std::nullptr_t) noexcept : pointer_(nullptr) {}
  Strong(detail::Adopt, P owned ARC_SITE) noexcept {
    ARC_AT_SITE;
    start(owned);
  }
  Strong(const Strong &other ARC_SITE) noexcept {
    ARC_AT_SITE;
    start(detail::retainToStore(other.get()));
  }
  Strong(Strong &&other) noexcept {
    ARC_AT_SITE_OF(&other);
    start(other.detach());
  }

  template <class V, detail::If<!std::is_same_v<detail::Clean<V>, Strong>> = 0, detail::IfConverts<V, P> = 0>
  Strong(V &&value ARC_SITE) noexcept {
    ARC_AT_SITE;
    start(detail::owned<P>(static_cast<V &&>(value)));
  }

#ifdef ARC_SJLJ
  /// Tells a watcher where the object was built, which only a constructor knows.
  Strong(detail::Adopt, P owned, Strong *&address) noexcept : Strong(detail::Adopt(), owned) {
    address = detail::opaque(this);
  }
#endif

  ARC_CONSTEXPR_DESTRUCTOR ~Strong() {
#ifdef __cpp_constexpr_dynamic_alloc
    // A constant can only be null.
    if (__builtin_is_constant_evaluated()) return;
#endif
#if defined(ARC_SJLJ) || defined(ARC_CHECKED)
    // A jump may reach this variable twice, and the search for leaks must not find a stale pointer.
    const P old = detach();
    __asm__ volatile("" : : "r"(this) : "memory");
    detail::release(detail::toObject(old));
#else
    detail::release(detail::toObject(get()));
#endif
  }

  Strong &operator=(const Strong &other) noexcept { return assign(detail::retainToStore(other.get())); }
  Strong &operator=(Strong &&other) noexcept { return assign(other.detach()); }
  Strong &operator=(std::nullptr_t) noexcept { return assign(nullptr); }

  template <class V, detail::If<!std::is_same_v<detail::Clean<V>, Strong>> = 0, detail::IfConverts<V, P> = 0>
  Strong &operator=(V &&value) noexcept {
    return assign(detail::owned<P>(static_cast<V &&>(value)));
  }

  P get() const noexcept { return detail::cellOf(this); }

  /// Gives up the reference, at +1, and becomes null.
  P detach() noexcept {
    const P owned = get();
    start(nullptr);
    return owned;
  }

  void swap(Strong &other) noexcept {
    const P mine = get();
    start(other.get());
    other.start(mine);
  }
  friend void swap(Strong &a, Strong &b) noexcept { a.swap(b); }

private:
  void start(P owned) noexcept {
    detail::cellOf(this) = owned;
    ARC_CHECK(stored(this, detail::toObject(owned)));
  }

  Strong &assign(P owned) noexcept {
    detail::storeOwned(this, owned);
    return *this;
  }

  P pointer_; // Accessed through cellOf, because `this` may be a view of a plain variable.
};

/// A +1 value that is released at the end of the full-expression.
template <class P>
class Temporary : public bases::PointerLike<Temporary<P>, P>, public bases::Unwindable<Temporary<P>> {
public:
  Temporary(detail::Adopt, P owned ARC_SITE) noexcept : value_(detail::Adopt(), owned ARC_PASS_SITE) {
#ifdef ARC_CHECKED
    site_ = site;
#endif
    this->link();
  }

#ifdef ARC_CHECKED
  ~Temporary() {
    const checked::AtSite atSite(site_);
    value_ = nullptr;
  }
#endif

  P get() const noexcept { return value_.get(); }
  Strong<P> &&slot() noexcept { return static_cast<Strong<P> &&>(value_); }

private:
  Strong<P> value_;
#ifdef ARC_CHECKED
  checked::Site site_;
#endif
};

/// A __weak variable. Only get(), `*` and the conversion to P put the object in the pool.
template <class P> class Weak : public bases::PointerLike<Weak<P>, P> {
public:
  constexpr Weak() noexcept : pointer_(nullptr) {}
  constexpr Weak(std::nullptr_t) noexcept : pointer_(nullptr) {}
  Weak(const Weak &other) noexcept { ::objc_copyWeak(this, &other); }
  Weak(Weak &&other) noexcept { ::objc_moveWeak(this, &other); }

  template <class V, detail::If<!std::is_same_v<detail::Clean<V>, Weak>> = 0, detail::IfConverts<V, P> = 0>
  Weak(V &&value) noexcept {
    detail::storeBorrowed<P>(detail::initWeak, detail::WeakCell::at(this), static_cast<V &&>(value));
  }

  ~Weak() { ::objc_destroyWeak(this); }

  Weak &operator=(const Weak &other) noexcept { return assign(other); }
  Weak &operator=(std::nullptr_t) noexcept { return assign(nullptr); }

  template <class V, detail::If<!std::is_same_v<detail::Clean<V>, Weak>> = 0, detail::IfConverts<V, P> = 0>
  Weak &operator=(V &&value) noexcept {
    return assign(static_cast<V &&>(value));
  }

  P get() const noexcept { return ::objc_loadWeak(this); }
  explicit operator bool() const noexcept { return detail::pinned(*this).get() != nullptr; }

  void swap(Weak &other) noexcept {
    const Strong<P> mine = *this;
    *this = other;
    other = mine;
  }
  friend void swap(Weak &a, Weak &b) noexcept { a.swap(b); }

private:
  template <class V> Weak &assign(V &&value) noexcept {
    detail::storeBorrowed<P>(detail::storeWeak, detail::WeakCell::at(this), static_cast<V &&>(value));
    return *this;
  }

  mutable P pointer_;
};

/// `__unsafe_unretained` as a template argument, where a plain pointer would mean strong.
template <class P> class Unretained : public bases::PointerLike<Unretained<P>, P> {
public:
  constexpr Unretained() noexcept : pointer_(nullptr) {}
  constexpr Unretained(std::nullptr_t) noexcept : pointer_(nullptr) {}

  template <class V, detail::If<!std::is_same_v<detail::Clean<V>, Unretained>> = 0, detail::IfConverts<V, P> = 0>
  constexpr Unretained(V &&value) noexcept : pointer_(static_cast<V &&>(value)) {}

  constexpr P get() const noexcept { return pointer_; }

private:
  P pointer_;
};

namespace detail {

/// An operand of a comparison. A weak one is retained only while it is read.
template <class V> std::conditional_t<isSlot<V>, Value<V>, const V &> compared(const V &operand) noexcept {
  if constexpr (isSlot<V>)
    return detail::pinned(operand);
  else
    return operand; // NOLINT(bugprone-return-const-ref-from-parameter): used within the same expression.
}

template <class P> struct PointerHash {
  template <class V> std::size_t operator()(const V &pointer) const noexcept {
    return reinterpret_cast<std::size_t>(detail::toAddress<P>(detail::compared(pointer)));
  }
};

} // namespace detail

#define ARC_WEAK_COMPARISON(op)                                                                                        \
  template <class A, class B, detail::If<detail::isWeak<A> || detail::isWeak<B>> = 0>                                  \
  auto operator op(const A &a, const B &b) noexcept                                                                    \
      -> decltype(detail::make<const detail::Value<A> &>() op detail::make<const detail::Value<B> &>()) {              \
    return detail::compared(a) op detail::compared(b);                                                                 \
  }
ARC_WEAK_COMPARISON(==)
ARC_WEAK_COMPARISON(!=)
ARC_WEAK_COMPARISON(<)
ARC_WEAK_COMPARISON(>)
ARC_WEAK_COMPARISON(<=)
ARC_WEAK_COMPARISON(>=)
#ifdef __cpp_impl_three_way_comparison
ARC_WEAK_COMPARISON(<=>)
#endif
#undef ARC_WEAK_COMPARISON

// For 0 and NULL, which a template would see as integers.
template <class P> bool operator==(const Weak<P> &weak, std::nullptr_t) noexcept { return !weak; }
template <class P> bool operator==(std::nullptr_t, const Weak<P> &weak) noexcept { return !weak; }
template <class P> bool operator!=(const Weak<P> &weak, std::nullptr_t) noexcept { return !!weak; }
template <class P> bool operator!=(std::nullptr_t, const Weak<P> &weak) noexcept { return !!weak; }

namespace detail {

template <class View, class T> View &viewAs(T &variable) noexcept {
  return *static_cast<View *>(const_cast<void *>(static_cast<const volatile void *>(__builtin_addressof(variable))));
}

template <class T> struct ToStrongView : ToStrong<Value<T>> {};

} // namespace detail

namespace qualified {

/// Wraps a +1 value without retaining it.
template <class P> Strong<P> adopt(P owned ARC_SITE) noexcept {
  return Strong<P>(detail::Adopt(), owned ARC_PASS_SITE);
}

template <class P> Temporary<P> temporary(P owned ARC_SITE) noexcept {
  return Temporary<P>(detail::Adopt(), owned ARC_PASS_SITE);
}

/// Moves out of a strong variable: the result is +1 and the variable null. A const variable is copied instead.
template <class V> detail::Value<V> take(V &&variable) noexcept {
  if constexpr (std::is_const_v<std::remove_reference_t<V>> || (detail::isSlot<V> && !detail::isStrong<V>))
    return detail::owned<detail::Value<V>>(variable);
  else
    return detail::viewAs<Strong<detail::Value<V>>>(variable).detach();
}

/// Reads a variable that may be a slot class or a plain pointer.
template <class V> constexpr detail::Value<V> load(const V &variable) noexcept { return variable; }

/// Strong variables as the plain pointers that manual code expects.
template <class S> Bare<S> *asPlain(S *variables) noexcept { return variables ? &detail::cellOf(variables) : nullptr; }

/// A plain variable, or an array of them, seen in place as the slot that it stands for.
template <class T> auto &asStrong(T &variable) noexcept {
  return detail::viewAs<typename detail::Through<detail::ToStrongView, T>::type>(variable);
}
template <class T> auto &asWeak(T &variable) noexcept { return detail::viewAs<WeakSlot<T>>(variable); }

} // namespace qualified
} // namespace arc

template <class P> struct std::hash<arc::Strong<P>> : arc::detail::PointerHash<P> {};
template <class P> struct std::hash<arc::Weak<P>> : arc::detail::PointerHash<P> {};
template <class P> struct std::hash<arc::Unretained<P>> : arc::detail::PointerHash<P> {};
template <class S> struct std::hash<arc::Block<S>> : arc::detail::PointerHash<arc::Block<S>> {};
