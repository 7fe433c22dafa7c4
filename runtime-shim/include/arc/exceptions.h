// Thrown objects and finally, on top of C++ exceptions.
#pragma once

#include <arc/detail/operations.h>
#include <exception>
#include <typeinfo>

namespace arc {
namespace detail {

/// A thrown pointer. `pointer` comes first, where C++ handlers expect the exception's value.
struct Thrown {
  void *pointer;
  Object *owned;
  const std::type_info *type;
};

[[noreturn]] ARC_EXPORT void throwNative(Thrown thrown);
ARC_EXPORT std::exception_ptr wrapNative(Thrown thrown) noexcept;
ARC_EXPORT const std::type_info *typeThrownBy(void (*thrower)()) noexcept;

/// The end of a thread, like any foreign exception, fits no `exception_ptr`. This takes it from the current handler,
/// whose end would otherwise destroy it.
ARC_EXPORT void *suspendForeign() noexcept;
[[noreturn]] ARC_EXPORT void resumeForeign(void *foreign);

template <class P> const std::type_info *typeOf() noexcept {
#if defined(__cpp_rtti)
  return &typeid(P);
#elif defined(__cpp_exceptions)
  const ForkDelay delay; // A static variable has a lock.
  static const std::type_info *const type = detail::typeThrownBy([] { throw P(); });
  return type;
#else
  static_assert(sizeof(P) == 0, "thrown objects are matched by type: they need RTTI or C++ exceptions");
  return nullptr;
#endif
}

template <class P> Thrown thrown(P owned) noexcept {
  return {detail::toAddress(owned), detail::boxed(detail::toObject(owned)), detail::typeOf<P>()};
}

} // namespace detail

namespace qualified {

#ifndef ARC_SJLJ
/// Throws the plain pointer. The exception takes over the caller's reference.
template <class P> [[noreturn]] void throwObject(P owned) { detail::throwNative(detail::thrown(owned)); }
#endif

/// std::make_exception_ptr for an object, which the exception retains.
template <class V> std::exception_ptr makeExceptionPtr(V &&object) noexcept {
  return detail::wrapNative(detail::thrown(detail::owned<detail::Value<V>>(static_cast<V &&>(object))));
}

} // namespace qualified

/// What was under way when a finally body began.
class Finally {
public:
  /// Only the output of earlier releases uses this, for the jump to resume after the body.
  int exit = 0;

  Finally() = default;
  Finally(const Finally &) = delete;
  Finally &operator=(const Finally &) = delete;
  /// A jump out of the body replaces an exception, but cannot stop a thread from ending.
  ~Finally() noexcept(false) {
    if (foreign_) detail::resumeForeign(foreign_);
  }

  /// Called in `catch (...)`.
  void capture() {
    exception_ = std::current_exception();
    if (!exception_) foreign_ = detail::suspendForeign();
  }

  void rethrow() {
    if (void *foreign = foreign_) {
      foreign_ = nullptr;
      detail::resumeForeign(foreign);
    }
    if (!exception_) return;
    std::exception_ptr exception;
    exception.swap(exception_);
    std::rethrow_exception(static_cast<std::exception_ptr &&>(exception));
  }

private:
  std::exception_ptr exception_;
  void *foreign_ = nullptr;
};

} // namespace arc
