// arc::Block, and conversions between managed pointers of both kinds and arc::id.
#pragma once

#include <arc/detail/counted.h>

namespace arc {
namespace detail {

/// How an argument travels from Block::operator() to the closure.
template <class A> using Passed = std::conditional_t<std::is_scalar_v<A>, A, A &&>;

/// Every block literal has one of these straight after its Object.
template <class R, class... A> using Invoker = R (*)(const Object *, Passed<A>...);

template <class R, class... A> R invokeBlock(const Object *block, Passed<A>... arguments) {
  ARC_CHECK(before(checked::Operation::callBlock, block));
  Invoker<R, A...> invoke;
  __builtin_memcpy(&invoke, reinterpret_cast<const char *>(block) + sizeof(Object), sizeof invoke);
  return invoke(block, static_cast<A &&>(arguments)...);
}

struct FromObject {};

} // namespace detail

/// A block pointer. Like any plain pointer it owns nothing.
template <class R, class... A, bool isNoexcept> class Block<R(A...) noexcept(isNoexcept)> {
  template <class X>
  static constexpr bool convertsImplicitly = std::is_same_v<X, Block> || std::is_same_v<X, Block<R(A...) noexcept>>;

public:
  Block() = default;
  constexpr Block(std::nullptr_t) noexcept : object_(nullptr) {}
  constexpr Block(detail::FromObject, Object *object) noexcept : object_(object) {}

  template <class X, detail::If<!isNoexcept && std::is_same_v<detail::Value<X>, Block<R(A...) noexcept>>> = 0>
  constexpr Block(const X &other) noexcept : object_(static_cast<detail::Value<X>>(other).object()) {}

  /// A cast from id, from `void *` or from a block of another type.
  template <class X, class P = detail::Value<X>,
            detail::If<(std::is_pointer_v<P> || detail::isBlock<P>) && !convertsImplicitly<P>> = 0>
  explicit Block(const X &other) noexcept
      : object_(static_cast<Object *>(const_cast<void *>(static_cast<const void *>(static_cast<P>(other))))) {}

  constexpr Object *object() const noexcept { return object_; }
  constexpr explicit operator Object *() const noexcept { return object_; }

  /// Also gives blocks the built-in comparisons and tests for null.
  constexpr operator void *() const noexcept { return object_; }

  R operator()(A... arguments) const noexcept(isNoexcept) {
    return detail::invokeBlock<R, A...>(object_, static_cast<A &&>(arguments)...);
  }

private:
  Object *object_;
};

namespace detail {

template <class T, std::size_t = sizeof(T)> std::is_base_of<Object, T> isObjectOrIncomplete(int);
template <class T> std::is_class<T> isObjectOrIncomplete(...);

/// What the runtime counts: the arc::Object, or a library's object.
template <class T> auto toObject(T *pointer) noexcept {
  if constexpr (isCounted<T *>) {
    return detail::toCounted(pointer);
  } else {
    static_assert(decltype(detail::isObjectOrIncomplete<T>(0))::value, "the class must derive from arc::Object");
    // An incomplete ARC_OBJECT class has its base at offset 0, which is what this cast then assumes.
    return (Object *)pointer;
  }
}
template <class Signature> Object *toObject(Block<Signature> block) noexcept { return block.object(); }
inline Object *toObject(std::nullptr_t) noexcept { return nullptr; }
#ifdef ARC_SOURCE_VIEW
template <class R, class... A> Object *toObject(R (^block)(A...)) noexcept { return (Object *)(void *)block; }
#endif

/// The pointer's own bits, with no adjustment to the base.
template <class P> void *toAddress(P pointer) noexcept { return const_cast<void *>((const volatile void *)pointer); }
template <class P> P fromAddress(void *address) noexcept { return (P)address; }

/// The +1 that a strong variable holds: a block moves to the heap.
template <class P> P retainToStore(P pointer) noexcept {
  if constexpr (isBlock<P>) {
    return detail::fromAddress<P>(detail::retainOrCopy(detail::toObject(pointer)));
  } else {
    detail::retain(detail::toObject(pointer));
    return pointer;
  }
}

} // namespace detail
} // namespace arc
