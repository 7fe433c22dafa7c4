// Lets the runtime name the class of an object that C++ destroys, which `~Object` can no longer see.
#pragma once

#include <arc/detail/object.h>

#ifdef __cpp_impl_three_way_comparison
#include <compare>
#endif

/// The last line of a managed class. It takes no room.
#ifdef ARC_SOURCE_VIEW
#define ARC_MAY_LIVE_BY_VALUE(Class) using ArcByValue [[maybe_unused, clang::annotate("arc.by-value")]] = Class
#else
#define ARC_MAY_LIVE_BY_VALUE(Class) [[no_unique_address]] ::arc::marks::ByValue<Class> arcByValue_ = {}
#endif

namespace arc {
namespace detail {

/// Clears weak references, and keeps the class for `endByValue`. `signature` holds its name after `Class = `.
ARC_EXPORT void beginEndByValue(const Object *object, const char *signature) noexcept;

} // namespace detail

namespace marks {

/// As the last member it dies first. As an empty one of a type of its own, it has the address of its object.
template <class Class> struct ARC_EXPORT ByValue {
  constexpr ByValue() noexcept {}
  ByValue(const ByValue &) = default;
  ByValue &operator=(const ByValue &) = default;

  [[gnu::always_inline]] ~ByValue() {
    // A template's base may be managed in some instances only.
    if constexpr (__is_base_of(Object, Class)) {
      // Only a cast of this form reaches a private base.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wold-style-cast"
      // NOLINTNEXTLINE(bugprone-casting-through-void): reinterpret_cast would warn about alignment.
      const Object *object = (const Object *)static_cast<const Class *>(static_cast<const void *>(this));
#pragma GCC diagnostic pop
      if (ARC_UNLIKELY(detail::hasLooseEnds(detail::Access::word(object))))
        detail::beginEndByValue(object, __PRETTY_FUNCTION__);
    }
  }

#ifdef __cpp_impl_three_way_comparison
  /// For a class whose own comparisons are defaulted.
  friend constexpr std::strong_ordering operator<=>(const ByValue &, const ByValue &) = default;
#endif
};

} // namespace marks
} // namespace arc
