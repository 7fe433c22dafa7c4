// Guards, which make a call when their scope ends by any route.
#pragma once

#include <arc/detail/cleanup.h>
#include <arc/detail/operations.h>
#include <exception>

/// Declares `name`, which makes the call at the end of the scope unless name.take(variable) ran.
#define ARC_GUARD(name, ...) auto name = ::arc::detail::guard<::arc::bases::Unwindable>([&]() noexcept { __VA_ARGS__; })

/// The same, for an exit that has no place for the call. A longjmp does not run it.
#define ARC_AT_EXIT(name, ...)                                                                                         \
  auto name = ::arc::detail::guard<::arc::bases::Unchained>([&]() noexcept { __VA_ARGS__; })

/// Pops the pool at the end of the scope, unless its token is taken or an exception is leaving it.
#define ARC_POOL_GUARD(name, ...) ::arc::detail::PoolGuard name(__VA_ARGS__)

/// Has a longjmp run the variable's destructor, as unwinding does in the default model.
#ifdef ARC_SJLJ
#define ARC_UNWIND(name, variable)                                                                                     \
  [[maybe_unused]] ::arc::detail::Unwind<std::remove_reference_t<decltype(variable)>> name(variable)
#else
#define ARC_UNWIND(name, variable) static_assert(true)
#endif

namespace arc::detail {

template <template <class> class Base, class Call> class Guard : public Base<Guard<Base, Call>> {
public:
  explicit Guard(Call call) noexcept : call_(call) { this->link(); }
  [[gnu::always_inline]] ~Guard() {
    if (armed_) call_();
  }
  /// For an exit that makes the call itself.
  template <class T> T take(T guarded) noexcept {
    dismiss();
    return guarded;
  }
  void dismiss() noexcept { armed_ = false; }

private:
  Call call_;
  bool armed_ = true;
};

template <template <class> class Base, class Call> Guard<Base, Call> guard(Call call) noexcept {
  return Guard<Base, Call>(call);
}

class PoolGuard {
public:
  explicit PoolGuard(void *token) noexcept : token_(token), exceptions_(std::uncaught_exceptions()) {}
  PoolGuard(const PoolGuard &) = delete;
  PoolGuard &operator=(const PoolGuard &) = delete;
  ~PoolGuard() {
    if (!token_) return;
    if (std::uncaught_exceptions() > exceptions_)
      abandonPools(poolIndex(token_));
    else
      popPool(token_);
  }
  void *take(void *token) noexcept {
    dismiss();
    return token;
  }
  void dismiss() noexcept { token_ = nullptr; }

private:
  void *token_;
  int exceptions_;
};

template <class T> void destroyVariable(T &variable) noexcept {
  if constexpr (std::is_array_v<T>) {
    for (std::size_t index = std::extent_v<T>; index-- > 0;) detail::destroyVariable(variable[index]);
  } else {
    variable.~T();
  }
}

template <class T, bool = std::is_trivially_destructible_v<T>> class Unwind : Cleanup {
public:
  explicit Unwind(T &variable) noexcept : variable_(variable) {
    detail::linkCleanup(
        *this, [](Cleanup *self) noexcept { detail::destroyVariable(static_cast<Unwind *>(self)->variable_); });
  }
  Unwind(const Unwind &) = delete;
  ~Unwind() { detail::unlinkCleanup(*this); }

private:
  T &variable_;
};

template <class T> class Unwind<T, true> {
public:
  template <class V> constexpr explicit Unwind(V &) noexcept {}
};

/// Like Unwind, for an object that is made after it.
class LateUnwind : Cleanup {
public:
  LateUnwind() = default;
  LateUnwind(const LateUnwind &) = delete;
  ~LateUnwind() {
    if (action) detail::unlinkCleanup(*this);
  }

  template <class T> void watch(const T &object) noexcept {
    object_ = detail::opaque(__builtin_addressof(object));
    detail::linkCleanup(*this, [](Cleanup *self) noexcept {
      detail::destroyVariable(*static_cast<const T *>(static_cast<LateUnwind *>(self)->object_));
    });
  }

private:
  const void *object_ = nullptr;
};

} // namespace arc::detail

namespace arc::qualified {

/// Has a longjmp destroy a temporary, until the end of the caller's full-expression.
template <class T> T &&linked(T &&temporary, detail::LateUnwind &&link = detail::LateUnwind()) noexcept {
  link.watch(temporary);
  return static_cast<T &&>(temporary);
}

} // namespace arc::qualified
