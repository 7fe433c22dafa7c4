// Which types are managed, and the slot types that stand for them in templates.
#pragma once

#include <arc/detail/config.h>
#include <arc/detail/roots.h>

/// Follows a forward declaration with ARC_OBJECT, so that templates know the incomplete class as managed.
#define ARC_DECLARE_MANAGED(...)                                                                                       \
  extern "C++" template <class ArcTag> void arcDeclaredManaged(const __VA_ARGS__ *, ArcTag)

namespace arc {

template <class Signature> class Block;
template <class P> class Strong;
template <class P> class Weak;
template <class P> class Unretained;
template <class P> class Autoreleasing;
template <class P> class Temporary;
template <class P> class Captured;
template <class SlotClass> class Linked;

namespace detail {

template <bool condition> using If = std::enable_if_t<condition, int>;
template <class T> using Clean = std::remove_cv_t<std::remove_reference_t<T>>;
template <class T> T &&make() noexcept;
template <class T> void accept(T) noexcept;

template <class T>
auto declaredManaged(int) -> decltype(arcDeclaredManaged(static_cast<T *>(nullptr), 0), std::true_type());
template <class T> std::false_type declaredManaged(...);

template <class T> inline constexpr bool isTemplateInstance = false;
template <template <class...> class Class, class... A> inline constexpr bool isTemplateInstance<Class<A...>> = true;

template <class T> constexpr bool isManagedClass() {
  if constexpr (!std::is_class_v<T>)
    return false;
  else if constexpr (decltype(detail::derivesFrom<T, Object>(0))::value)
    return true;
  else if constexpr (!std::is_void_v<RootOf<T>>)
    return true;
  // None is ever declared so, and looking would visit each of its arguments as often as it occurs.
  else if constexpr (isTemplateInstance<T>)
    return false;
  else
    return decltype(detail::declaredManaged<T>(0))::value;
}

template <class T> inline constexpr bool isBlock = false;
template <class Signature> inline constexpr bool isBlock<Block<Signature>> = true;
#ifdef ARC_SOURCE_VIEW
template <class R, class... A> inline constexpr bool isBlock<R (^)(A...)> = true;
template <class R, class... A> inline constexpr bool isBlock<R (^)(A...) noexcept> = true;
#endif

template <class T> inline constexpr bool isManagedPointer = isBlock<T>;
template <class T> inline constexpr bool isManagedPointer<T *> = detail::isManagedClass<std::remove_cv_t<T>>();

enum class SlotKind { none, strong, weak, unretained, temporary, captured, autoreleasing };

template <class P, SlotKind slotKind> struct SlotOfKind {
  using Plain = P;
  static constexpr SlotKind kind = slotKind;
};
template <class T> struct SlotTraits : SlotOfKind<T, SlotKind::none> {};
template <class P> struct SlotTraits<Strong<P>> : SlotOfKind<P, SlotKind::strong> {};
template <class P> struct SlotTraits<Weak<P>> : SlotOfKind<P, SlotKind::weak> {};
template <class P> struct SlotTraits<Unretained<P>> : SlotOfKind<P, SlotKind::unretained> {};
template <class P> struct SlotTraits<Autoreleasing<P>> : SlotOfKind<P, SlotKind::autoreleasing> {};
template <class P> struct SlotTraits<Temporary<P>> : SlotOfKind<P, SlotKind::temporary> {};
template <class P> struct SlotTraits<Captured<P>> : SlotOfKind<P, SlotKind::captured> {};
template <class SlotClass> struct SlotTraits<Linked<SlotClass>> : SlotTraits<SlotClass> {};

/// What reading an expression of type V gives.
template <class V> using Value = typename SlotTraits<Clean<V>>::Plain;
template <class V> inline constexpr SlotKind kindOf = SlotTraits<Clean<V>>::kind;
template <class V> inline constexpr bool isSlot = kindOf<V> != SlotKind::none;
template <class V> inline constexpr bool isStrong = kindOf<V> == SlotKind::strong;
template <class V> inline constexpr bool isWeak = kindOf<V> == SlotKind::weak;
template <class V> inline constexpr bool isPlainManaged = isManagedPointer<Clean<V>>;
template <class V> inline constexpr bool isManagedOrSlot = isSlot<V> || isPlainManaged<V>;

/// Whether a forwarding reference V && is a Strong that may be emptied.
template <class V> inline constexpr bool isExpiringStrong = isStrong<V> && std::is_same_v<V, Clean<V>>;

/// Well-formed if a V, or the pointer in it, converts implicitly to P. An alias, so that no answer is remembered from
/// a time when a class was incomplete.
template <class V, class P>
using IfConverts = decltype(detail::accept<P>(detail::make<std::conditional_t<isSlot<V>, Value<V>, V>>()), 0);

template <class From, class To> struct CopyCv {
  using Const = std::conditional_t<std::is_const_v<From>, const To, To>;
  using type = std::conditional_t<std::is_volatile_v<From>, volatile Const, Const>;
};

/// Applies Leaf to what lies under cv-qualifiers, references and arrays.
template <template <class> class Leaf, class T, bool = std::is_array_v<T>> struct Through {
  using type = typename CopyCv<T, typename Leaf<std::remove_cv_t<T>>::type>::type;
};
template <template <class> class Leaf, class T> struct Through<Leaf, T &, false> {
  using type = typename Through<Leaf, T>::type &;
};
template <template <class> class Leaf, class T> struct Through<Leaf, T &&, false> {
  using type = typename Through<Leaf, T>::type &&;
};
template <template <class> class Leaf, class T> struct Through<Leaf, T[], true> {
  using type = typename Through<Leaf, T>::type[];
};
template <template <class> class Leaf, class T, std::size_t size> struct Through<Leaf, T[size], true> {
  using type = typename Through<Leaf, T>::type[size];
};

template <class T> struct ToStrong {
  using type = Strong<T>;
};
template <class T> struct ToWeak {
  using type = Weak<typename SlotTraits<T>::Plain>;
};
template <class T> struct ToPlain {
  using type = typename SlotTraits<T>::Plain;
};
template <class T> struct StrongToPlain {
  using type = std::conditional_t<isStrong<T>, Value<T>, T>;
};
template <class T, bool = isManagedPointer<T>> struct SlotFor {
  using type = std::conditional_t<kindOf<T> == SlotKind::unretained, Value<T>, T>;
};
template <class T> struct ToSlot : SlotFor<T> {};
template <class P> struct SlotFor<P, true> : ToStrong<P> {};
template <class T> struct SlotFor<T *, false> {
  using type = typename Through<ToSlot, T>::type *;
};
template <class T> struct ToStored : ToSlot<T> {};
template <class P> struct ToStored<Unretained<P>> {
  using type = Unretained<P>;
};

} // namespace detail

/// Whether T is a pointer to a managed class, or a block.
template <class T> inline constexpr bool isManaged = detail::isManagedPointer<std::remove_cv_t<T>>;

/// The type of storage declared as T: managed pointers become Strong, also behind references, arrays and pointers.
template <class T> using Slot = typename detail::Through<detail::ToSlot, T>::type;

/// The same as the argument of a library's template, where a plain pointer would mean a strong one.
template <class T> using Stored = typename detail::Through<detail::ToStored, T>::type;

/// Enables a constructor that takes a slot class in place of the pointer P.
template <class S, class P>
using IfSlotOf = detail::If<detail::isSlot<S> && std::is_convertible_v<detail::Value<S>, P>>;

/// The type of storage declared as `T __weak`.
template <class T> using WeakSlot = typename detail::Through<detail::ToWeak, T>::type;

/// The type of a parameter or result declared as T: a slot becomes its pointer.
template <class T>
using Plain = typename detail::CopyCv<T, typename detail::SlotTraits<std::remove_cv_t<T>>::Plain>::type;

/// T without Strong, also behind references.
template <class T> using Bare = typename detail::Through<detail::StrongToPlain, T>::type;

/// T without any slot class, also behind references.
template <class T> using Unqualified = typename detail::Through<detail::ToPlain, T>::type;

} // namespace arc
