// Holders for a function's result while its cleanups and finally bodies run.
#pragma once

#include <arc/detail/cleanup.h>
#include <arc/detail/operations.h>
#include <new>

/// `pending.keep(value)` in a template, whose result may be void.
#define ARC_KEEP_RESULT(pending, ...) (pending.keeper(), (__VA_ARGS__))

namespace arc {

/// As the argument of Result: the function returns `auto`, or `decltype(auto)`.
struct Auto;
struct Deduced;

namespace detail {
template <class R>
inline constexpr bool mayBeManagedResult =
    std::is_same_v<R, Auto> || std::is_same_v<R, Deduced> || (!std::is_reference_v<R> && isManagedOrSlot<R>);
} // namespace detail

/// Declared before every other local, it offers the result to the caller after all their cleanups.
template <class R = Auto, bool = detail::mayBeManagedResult<R>>
class [[maybe_unused]] Result : public bases::Unwindable<Result<R>> {
public:
  using Declared = R;
  static constexpr bool mayLend = true;

  constexpr Result() noexcept {
    if (!__builtin_is_constant_evaluated()) this->link();
  }
  ARC_CONSTEXPR_DESTRUCTOR ~Result() {
    if (object_ && isBoxed_)
      static_cast<const detail::CountedBox *>(object_)->offer();
    else if (object_)
      detail::offer(object_);
  }

  template <class P> P offer(P owned) noexcept {
    const Object *replaced = object_;
    object_ = detail::boxed(detail::toObject(owned));
    isBoxed_ = detail::isCounted<P>;
    detail::release(replaced);
    return owned;
  }

private:
  const Object *object_ = nullptr;
  bool isBoxed_ = false;
};

template <class R> class [[maybe_unused]] Result<R, false> {
public:
  using Declared = R;
  constexpr Result() noexcept {}
};

/// Stands where Result would, in a function that returns +1.
template <class R = Auto> class [[maybe_unused]] RetainedResult {
public:
  using Declared = R;
  static constexpr bool mayLend = false;
  constexpr RetainedResult() noexcept {}
  template <class P> P offer(P owned) const noexcept { return owned; }
};

/// A result that waits for a finally body, which may replace it.
template <class R, class = void> class Pending : public bases::Unwindable<Pending<R>> {
  using Stored = std::remove_cv_t<R>;

public:
  Pending() noexcept { this->link(); }
  ~Pending() { reset(); }

  void keep(const Stored &value) {
    set([&]() -> Stored { return value; });
  }
  void keep(Stored &&value) {
    set([&]() -> Stored { return static_cast<Stored &&>(value); });
  }

  struct Keeper {
    Pending &pending;
    void operator,(const Stored &value) const { pending.keep(value); }
    void operator,(Stored &&value) const { pending.keep(static_cast<Stored &&>(value)); }
  };
  Keeper keeper() noexcept { return {*this}; }

  template <class Compute> void set(Compute compute) {
    reset();
    value_ = ::new (static_cast<void *>(storage_)) Stored(compute());
  }

  Stored take() { return static_cast<Stored &&>(*value_); }

private:
  void reset() {
    Stored *old = value_;
    value_ = nullptr;
    if (old) old->~Stored();
  }

  Stored *value_ = nullptr;
  alignas(Stored) unsigned char storage_[sizeof(Stored)];
};

template <class R> class Pending<R, std::enable_if_t<std::is_reference_v<R>>> {
public:
  void keep(R referent) noexcept { address_ = __builtin_addressof(referent); }

  struct Keeper {
    Pending &pending;
    void operator,(R referent) const noexcept { pending.keep(static_cast<R>(referent)); }
  };
  Keeper keeper() noexcept { return {*this}; }

  template <class Compute> void set(Compute compute) { keep(compute()); }
  R take() noexcept { return static_cast<R>(*address_); }

private:
  std::remove_reference_t<R> *address_ = nullptr;
};

template <class R> class Pending<R, std::enable_if_t<std::is_void_v<R>>> {
public:
  void keeper() noexcept {}
  template <class Compute> void set(Compute compute) { compute(); }
  void take() noexcept {}
};

} // namespace arc
