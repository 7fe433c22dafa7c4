// The per-thread chain of cleanups, which stands in for unwinding when an object is thrown by longjmp.
#pragma once

#include <arc/detail/thread.h>

namespace arc {
namespace detail {

struct Cleanup {
  Cleanup *older = nullptr;
  void (*action)(Cleanup *) noexcept = nullptr; ///< Null unless linked. A jump unlinks before it calls.
};

/// Hides where a pointer came from. GCC cannot tell that a local always leaves the chain in time, and would warn.
template <class T> T *opaque(T *pointer) noexcept {
  __asm__("" : "+r"(pointer));
  return pointer;
}

inline void linkCleanup(Cleanup &cleanup, void (*action)(Cleanup *) noexcept) noexcept {
  cleanup.older = thisThread.cleanups;
  cleanup.action = action;
  thisThread.cleanups = detail::opaque(&cleanup);
}

inline void unlinkCleanup(Cleanup &cleanup) noexcept {
  // Nearly always the newest, but a temporary can end after the variable that it initialised has begun.
  Cleanup **link = &thisThread.cleanups;
  while (ARC_UNLIKELY(*link != &cleanup)) link = &(*link)->older;
  *link = cleanup.older;
  cleanup.action = nullptr;
}

} // namespace detail

namespace bases {

/// Once linked, has a jump run Derived's destructor.
template <class Derived> class Chained {
  friend Derived;

  Chained() = default;
  Chained(const Chained &) = delete;
  Chained &operator=(const Chained &) = delete;
  ARC_CONSTEXPR_DESTRUCTOR ~Chained() {
    if (cleanup_.action) detail::unlinkCleanup(cleanup_);
  }

  void link() noexcept {
    detail::linkCleanup(cleanup_, [](detail::Cleanup *cleanup) noexcept {
      static_cast<Derived *>(reinterpret_cast<Chained *>(cleanup))->~Derived();
    });
  }

  detail::Cleanup cleanup_;
};

/// The same interface, for what a jump need not or must not destroy.
template <class Derived> class Unchained {
  friend Derived;

  Unchained() = default;
  Unchained(const Unchained &) = delete;
  Unchained &operator=(const Unchained &) = delete;

  void link() noexcept {}
};

#ifdef ARC_SJLJ
template <class Derived> using Unwindable = Chained<Derived>;
#else
template <class Derived> using Unwindable = Unchained<Derived>;
#endif

} // namespace bases

namespace detail {

/// Owns one reference in code that serves both exception models.
class Owner : public bases::Chained<Owner> {
public:
  explicit Owner(const Object *owned) noexcept : object_(owned) { link(); }
  ~Owner() {
    if (object_) releaseVisibly(object_);
  }
  void dismiss() noexcept { object_ = nullptr; }

private:
  const Object *object_;
};

} // namespace detail
} // namespace arc
