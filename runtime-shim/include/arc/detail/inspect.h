// Looking inside the runtime.
#pragma once

#include <arc/detail/weak.h>

namespace arc {

enum class BlockKind { Global, Stack, Heap };

/// A line of text that converts to std::string and prints to a stream, without the cost of including either.
class Description {
public:
  char text[256];

  const char *c_str() const noexcept { return text; }

  template <class String, class = typename String::traits_type, class = typename String::allocator_type>
  operator String() const {
    return String(text);
  }

  template <class Stream, class = typename Stream::traits_type>
  friend Stream &operator<<(Stream &stream, const Description &description) {
    stream << description.text;
    return stream;
  }
};

namespace detail {
ARC_EXPORT Description describeObject(const Object *object) noexcept;
ARC_EXPORT std::size_t countOf(const Object *object) noexcept;
} // namespace detail

namespace qualified {

/// The class, address and count: `<Node 0x55d0c0a012b0, count 2>`, or `nil`.
template <class V> Description describe(const V &object) noexcept {
  return detail::describeObject(detail::toObject(static_cast<detail::Value<V>>(object)));
}

/// 0 for null, and SIZE_MAX once the count has overflowed.
template <class V> std::size_t retainCount(const V &object) noexcept {
  return detail::countOf(detail::toObject(static_cast<detail::Value<V>>(object)));
}

/// How many releases are pending in all of this thread's pools.
ARC_EXPORT std::size_t poolSize() noexcept;

/// Lists this thread's pools and their objects on stderr, oldest first.
ARC_EXPORT void printPools() noexcept;

/// Null counts as Global, and an object that is not a block as Heap.
ARC_EXPORT BlockKind blockKind(const void *block) noexcept;

} // namespace qualified
} // namespace arc
