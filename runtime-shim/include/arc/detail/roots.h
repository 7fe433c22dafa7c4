// How a class is known to be counted by a library. The macros of <arc/profile.h> specialise and overload these names,
// which are global so that the macros' arguments mean what they do at file scope.
#pragma once

#include <type_traits>

struct ArcProfileTag {};

/// For a C struct that begins with a counted one.
template <class T> struct ArcCountedLike {
  using Root = void;
};

template <class Root> struct ArcCounting;
template <class Root> struct ArcWatching {
  using Watcher = void;
};
template <class Root> struct ArcFloating;
template <class Root> struct ArcSparing {
  static constexpr bool isPossible = false;
};
template <class Root> struct ArcAutoreleasing {
  static constexpr bool isPossible = false;
};
template <class Root> struct ArcDying {
  static constexpr bool test(const void *) noexcept { return false; }
};

namespace arc::detail {

// Unlike std::is_base_of, a conversion can be tried on an incomplete class. Only an inaccessible or repeated base
// makes the call ill-formed.
template <class Base> std::true_type pointsTo(const volatile std::remove_cv_t<Base> *);
template <class Base> std::false_type pointsTo(const volatile void *);
template <class T, class Base> auto derivesFrom(int) -> decltype(detail::pointsTo<Base>(static_cast<T *>(nullptr)));
template <class T, class Base> std::true_type derivesFrom(...);

/// Keeps the arguments of a template's instance out of argument-dependent lookup, which would visit them all.
template <class T> struct Probe {
  struct Type {
    using Class = T;
  };
};

template <class T> auto rootAmongBases(int) -> decltype(arcRootOf(typename Probe<T>::Type(), ArcProfileTag()));
template <class T> void *rootAmongBases(...);

/// The class whose profile says how a T is counted, or void.
template <class T, class Like = typename ArcCountedLike<T>::Root>
using RootOf =
    std::conditional_t<std::is_void_v<Like>, std::remove_pointer_t<decltype(detail::rootAmongBases<T>(0))>, Like>;

/// Whether P points to such a class.
template <class P> inline constexpr bool isCounted = false;
template <class T> inline constexpr bool isCounted<T *> = !std::is_void_v<RootOf<std::remove_cv_t<T>>>;

} // namespace arc::detail
