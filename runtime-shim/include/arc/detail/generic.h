// Forms for template bodies, which serve managed and unmanaged types alike.
//
// Each is `(tag, (expression))`. The tag's comma operator is viable only for the types that need work. For any other
// the built-in comma applies, which keeps the type and the value category, even of void, bit-fields and immovable
// prvalues.
#pragma once

#include <arc/detail/result.h>
#include <arc/detail/views.h>
#include <arc/exceptions.h>
#ifdef ARC_SJLJ
#include <arc/sjlj.h>
#endif

#define ARC_APPLY(Tag, ...) (::arc::generic::tag<::arc::generic::Tag>(), (__VA_ARGS__))

#ifdef ARC_SJLJ
#define ARC_WATCH(...) ARC_APPLY(Watch, __VA_ARGS__)
#else
#define ARC_WATCH(...) __VA_ARGS__
#endif

/// A +0 result becomes a Strong, by way of the hand-off.
#define ARC_CLAIM(...) ARC_WATCH((::arc::generic::claimTag(), (__VA_ARGS__)))
/// A +1 result becomes a Strong.
#define ARC_ADOPT(...) ARC_WATCH(ARC_APPLY(Adopt, __VA_ARGS__))
/// A plain or weak value becomes a new Strong.
#define ARC_OWN(...) ARC_WATCH(ARC_APPLY(Own, __VA_ARGS__))
/// A plain pointer becomes a new Weak.
#define ARC_WEAK(...) ARC_APPLY(MakeWeak, __VA_ARGS__)
/// What a block captures: a Strong for which no block moves to the heap.
#define ARC_CAPTURE(...) ARC_APPLY(Capture, __VA_ARGS__)
/// A slot decays to its pointer. A weak one's object lives to the end of the full-expression.
#define ARC_LOAD(...) ARC_APPLY(Load, ARC_APPLY(Pin, __VA_ARGS__))
/// The operand as it is, whose object lives to the end of the full-expression.
#define ARC_KEEP(...) ARC_APPLY(Unkeep, ARC_APPLY(Keep, __VA_ARGS__))
/// An argument to an unknown callee. A weak one is read, as a Strong.
#define ARC_PASS(...) ARC_WATCH(ARC_APPLY(Pass, __VA_ARGS__))
/// A plain variable is seen as a Strong.
#define ARC_SLOT(...) ARC_APPLY(View, __VA_ARGS__)
/// The same for one that may be about to be moved from.
#define ARC_FORWARDED(...) ARC_APPLY(ViewAny, __VA_ARGS__)
/// A Strong is seen as the plain pointer in it.
#define ARC_UNWRAP(...) ARC_APPLY(Unwrap, __VA_ARGS__)
/// A class that converts to an object becomes a Strong, by way of the hand-off.
#define ARC_CONVERTED(...) ARC_WATCH((::arc::generic::Convert{::arc::generic::claimTag()}.tag(), (__VA_ARGS__)))
/// The same for a class whose `operator->` returns an object.
#define ARC_ARROW(...) ARC_WATCH((::arc::generic::Arrow{::arc::generic::claimTag()}.tag(), (__VA_ARGS__)))
/// The plain pointer at +1.
#define ARC_RETAINED(...) ARC_APPLY(Retain, __VA_ARGS__)
/// The plain pointer, which the pool keeps alive.
#define ARC_AUTORELEASING(...) ARC_APPLY(Autorelease, __VA_ARGS__)
/// The operand of `throw`. An object is thrown from here, so that the exception owns it.
#define ARC_THROWN(...) ARC_APPLY(Throw, __VA_ARGS__)

/// Retains the plain managed parameters, and at the end of the scope releases what they then hold.
#define ARC_HOLD(name, ...) [[maybe_unused]] auto name = ::arc::generic::hold<true>(__VA_ARGS__)
#define ARC_HOLD_CONSUMED(name, ...) [[maybe_unused]] auto name = ::arc::generic::hold<false>(__VA_ARGS__)
/// The same for a constructor's, which its initialisers have given to offerAnyToBody.
#define ARC_HOLD_OFFERED(name, ...) [[maybe_unused]] auto name = ::arc::generic::holdOffered(__VA_ARGS__)

/// The operand of `return`: retained, and left with the Result or RetainedResult. ARC_BORROW gets it as it is.
#define ARC_OFFER(holder, ...) (::arc::generic::offerTag<false>(holder), (__VA_ARGS__))

/// `return local;`, which keeps copy elision and the implicit move for unmanaged types.
#define ARC_RETURN_LOCAL(holder, local) ARC_RETURN_AS(holder, local, (local))
/// The same where `-O` lets the result take the variable's reference.
#define ARC_RETURN_MOVED(holder, local) ARC_RETURN_AS(holder, local, ::arc::generic::expiring(local))
#define ARC_RETURN_AS(holder, local, object)                                                                           \
  do {                                                                                                                 \
    if constexpr (::arc::generic::takesLocal<decltype(holder), decltype(local)>)                                       \
      return (::arc::generic::offerTag<true>(holder), object);                                                         \
    else                                                                                                               \
      return local;                                                                                                    \
  } while (false)

namespace arc {
namespace generic {

using detail::If, detail::Value, detail::isManagedOrSlot, detail::isPlainManaged, detail::isSlot;

/// A call, because compilers warn of a bare temporary on the left of a comma.
template <class Tag> constexpr Tag tag() noexcept { return {}; }

#ifdef ARC_SJLJ
/// A +1 on its way into a Strong, which it then has a jump release, until the end of the full-expression.
template <class P> class Fresh {
public:
  Fresh(detail::Adopt, P owned) noexcept : owned_(owned) {}
  Fresh(const Fresh &) = delete;
  Strong<P> finish() noexcept {
    detail::linkCleanup(watch_, [](detail::Cleanup *watch) noexcept { *static_cast<Watch *>(watch)->slot = nullptr; });
    return Strong<P>(detail::Adopt(), owned_, watch_.slot);
  }
  ~Fresh() { detail::unlinkCleanup(watch_); }

private:
  struct Watch : detail::Cleanup {
    Strong<P> *slot = nullptr;
  } watch_;
  P owned_;
};

struct Watch {
  template <class P> Strong<P> operator,(Fresh<P> &&fresh) const noexcept { return fresh.finish(); }
};
#else
template <class P> using Fresh = Strong<P>;
#endif

struct Claim {
  std::size_t mark;

  template <class V, If<isManaged<V>> = 0> Fresh<Value<V>> operator,(V &&result) const noexcept {
    return {detail::Adopt(), detail::Claim(mark).take(result)};
  }
};

constexpr Claim claimTag() noexcept { return {__builtin_is_constant_evaluated() ? 0 : detail::thisThread.size}; }

struct Convert {
  Claim claim;
  constexpr Convert tag() const noexcept { return *this; }

  /// Unary plus finds the pointer that a class converts to.
  template <class V, If<std::is_class_v<detail::Clean<V>> && !isManagedOrSlot<V>> = 0,
            class P = decltype(+detail::make<V>()), If<isManaged<P>> = 0>
  Fresh<P> operator,(V &&value) const {
    return claim, +static_cast<V &&>(value);
  }
};

struct Arrow {
  Claim claim;
  constexpr Arrow tag() const noexcept { return *this; }

  template <class V, If<!isSlot<V>> = 0, class P = decltype(detail::make<V>().operator->()), If<isManaged<P>> = 0>
  Fresh<P> operator,(V &&value) const {
    return claim, static_cast<V &&>(value).operator->();
  }
};

struct Adopt {
  template <class V, If<isManaged<V>> = 0> Fresh<Value<V>> operator,(V &&result) const noexcept {
    return {detail::Adopt(), result};
  }
};

struct Own {
  template <class V, If<isManagedOrSlot<V> && !detail::isStrong<V>> = 0>
  Fresh<Value<V>> operator,(V &&value) const noexcept {
    return {detail::Adopt(), detail::owned<Value<V>>(value)};
  }
};

struct Pass {
  template <class V, If<detail::isWeak<V>> = 0> Fresh<Value<V>> operator,(V &&weak) const noexcept {
    return {detail::Adopt(), detail::owned<Value<V>>(weak)};
  }
};

struct MakeWeak {
  template <class V, If<isPlainManaged<V>> = 0> Weak<Value<V>> operator,(V &&value) const noexcept { return value; }
};

struct Capture {
  template <class V, If<isPlainManaged<V> || (detail::isStrong<V> && detail::isBlock<Value<V>>)> = 0>
  Strong<Value<V>> operator,(V &&value) const noexcept {
    return {detail::Adopt(), ::objc_retain(value)};
  }
};

struct Pin {
  template <class V, If<detail::isWeak<V>> = 0> Temporary<Value<V>> operator,(V &&weak) const noexcept {
    return detail::pinned(weak);
  }
};

struct Load {
  template <class V, If<isSlot<V>> = 0> constexpr Value<V> operator,(V &&slot) const noexcept { return slot.get(); }
};

template <class V> struct Kept {
  V &&operand;
  Temporary<Value<V>> object;
};

struct Keep {
  template <class V, If<isManagedOrSlot<V>> = 0> Kept<V> operator,(V &&operand) const noexcept {
    return {static_cast<V &&>(operand), {detail::Adopt(), ::objc_retain(operand)}};
  }
};

struct Unkeep {
  template <class V> V &&operator,(Kept<V> &&kept) const noexcept { return static_cast<V &&>(kept.operand); }
};

struct View {
  template <class V, If<std::is_lvalue_reference_v<V> && isPlainManaged<V>> = 0>
  auto &operator,(V &&variable) const noexcept {
    return arc::asStrong(variable);
  }
};

struct ViewAny {
  template <class V, If<isPlainManaged<V>> = 0> decltype(auto) operator,(V &&variable) const noexcept {
    return detail::viewLike<Strong<Value<V>>>(static_cast<V &&>(variable));
  }
};

struct Unwrap {
  template <class V, If<detail::isStrong<V>> = 0> decltype(auto) operator,(V &&slot) const noexcept {
    return arc::unwrap(static_cast<V &&>(slot));
  }
};

struct Retain {
  template <class V, If<isManagedOrSlot<V>> = 0> Value<V> operator,(V &&value) const noexcept {
    return detail::owned<Value<V>>(static_cast<V &&>(value));
  }
};

struct Autorelease {
  template <class V, If<isManagedOrSlot<V>> = 0> Value<V> operator,(V &&value) const noexcept {
    return ::objc_retainAutorelease(value);
  }
};

struct Throw {
  template <class V, If<isManagedOrSlot<V>> = 0> [[noreturn]] Value<V> operator,(V &&value) const {
    arc::throwObject(detail::owned<Value<V>>(static_cast<V &&>(value)));
  }
};

// Parameters

template <bool retains, class T, bool = isManaged<T>> struct Held {
  constexpr Held(T &) noexcept {}
};

template <bool retains, class P> class Held<retains, P, true> : public bases::Unwindable<Held<retains, P>> {
public:
  Held(P &parameter) noexcept : parameter_(parameter) {
    if (retains) detail::retain(detail::toObject(parameter));
    this->link();
  }
  ~Held() { detail::release(detail::toObject(parameter_)); }

private:
  P &parameter_;
};

template <bool retains, class... T> struct Hold {};
template <bool retains, class T, class... Rest> struct Hold<retains, T, Rest...> {
  constexpr Hold(T &parameter, Rest &...others) noexcept : first(parameter), rest{others...} {}
  Held<retains, T> first;
  Hold<retains, Rest...> rest;
};

template <bool retains, class... T> constexpr Hold<retains, T...> hold(T &...parameters) noexcept {
  return {parameters...};
}

template <class T> constexpr void offerIfManaged([[maybe_unused]] const T &parameter) noexcept {
  if constexpr (isManaged<T>) arc::offerToBody(parameter);
}

template <class T> constexpr void claimIfManaged([[maybe_unused]] const T &parameter) noexcept {
  if constexpr (isManaged<T>) arc::claimInBody(parameter);
}

template <class... T> constexpr Hold<false, T...> holdOffered(T &...parameters) noexcept {
  (generic::claimIfManaged(parameters), ...);
  return {parameters...};
}

// Results

template <class R> inline constexpr bool isDeducedResult = std::is_same_v<R, Auto> || std::is_same_v<R, Deduced>;

/// Whether a function declared to return R offers an operand that a forwarding reference deduces as V.
template <class R, class V>
inline constexpr bool offers =
    isDeducedResult<R> ? isManagedOrSlot<V> && !(std::is_same_v<R, Deduced> && std::is_lvalue_reference_v<V>)
                       : detail::mayBeManagedResult<R>;

/// Whether R is a reference to a strong variable, as a slot class where V is the plain pointer, or the reverse.
template <class R, class V>
inline constexpr bool refersToOtherForm =
    std::is_reference_v<R> && std::is_same_v<Value<R>, Value<V>> &&
    ((detail::isStrong<R> && isPlainManaged<V>) || (isPlainManaged<R> && detail::isStrong<V>));

template <class Holder, class Local>
inline constexpr bool takesLocal =
    offers<typename detail::Clean<Holder>::Declared, std::conditional_t<std::is_reference_v<Local>, Local &, Local>>;

/// A block may still be on the stack, and must then be copied.
template <class V> decltype(auto) expiring(V &variable) noexcept {
  if constexpr (std::is_const_v<V> || !std::is_pointer_v<Value<V>> || !isManagedOrSlot<V>)
    return (variable);
  else if constexpr (isSlot<V>)
    return static_cast<V &&>(variable);
  else
    return static_cast<Strong<V> &&>(arc::asStrong(variable));
}

template <class Holder, bool isLocal> struct Offer {
  using R = typename Holder::Declared;
  Holder &holder;

  template <class V, If<offers<R, std::conditional_t<isLocal, detail::Clean<V>, V>>> = 0>
  auto operator,(V &&value) const noexcept {
    using P = Value<std::conditional_t<isDeducedResult<R>, V, R>>;
    if constexpr (std::is_integral_v<V>)
      return P(nullptr); // 0 or NULL
    else if constexpr (detail::isStrong<R>)
      return Strong<P>(detail::Adopt(), detail::owned<P>(static_cast<V &&>(value)));
    else if constexpr (Holder::mayLend && std::is_pointer_v<P> && !detail::isWeak<V>)
      return detail::thisThread.isBorrowing ? P(value) : holder.offer(detail::owned<P>(static_cast<V &&>(value)));
    else
      return holder.offer(detail::owned<P>(static_cast<V &&>(value)));
  }

  template <class V, If<refersToOtherForm<R, V>> = 0> R operator,(V &&variable) const noexcept {
    return static_cast<R>(detail::viewLike<detail::Clean<R>>(static_cast<V &&>(variable)));
  }
};

template <bool isLocal, class Holder>
constexpr Offer<std::remove_reference_t<Holder>, isLocal> offerTag(Holder &&holder) noexcept {
  return {holder};
}

// Packs

template <std::size_t position, class First, class... Rest>
constexpr auto &&elementAt([[maybe_unused]] First &&first, [[maybe_unused]] Rest &&...rest) noexcept {
  if constexpr (position == 0)
    return static_cast<First &&>(first);
  else
    return generic::elementAt<position - 1>(static_cast<Rest &&>(rest)...);
}

} // namespace generic

namespace qualified {

/// One element of a pack, for a call that takes each in a form of its own.
template <std::size_t position, std::size_t size, class... A> constexpr auto &&element(A &&...pack) noexcept {
  static_assert(sizeof...(A) == size, "rewrite this template together with the source that instantiates it");
  return generic::elementAt<position>(static_cast<A &&>(pack)...);
}

/// offerToBody, for those of the parameters that are managed.
template <class... T> constexpr void offerAnyToBody(const T &...parameters) noexcept {
  (generic::offerIfManaged(parameters), ...);
}

/// For a requirement: an expression of type T, in which a slot class is its pointer.
template <class T> Bare<T> bare() noexcept;

/// `object.~T()`, where a managed T has become a slot class.
template <class T> constexpr void destroy(T &object) { object.~T(); }

} // namespace qualified
} // namespace arc
