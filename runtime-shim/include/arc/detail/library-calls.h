// What the output writes where it meets a library that counts its own objects.
#pragma once

#include <arc/detail/cleanup.h>
#include <arc/detail/operations.h>
#include <exception>

namespace arc {
namespace detail {

/// `otherwise` is for an object with two of the base that a member function belongs to.
template <auto function, class T, class Otherwise> void callOn(Counted<T> object, Otherwise otherwise) noexcept {
  if (!object.isAlive()) return;
  if constexpr (!std::is_member_function_pointer_v<decltype(function)>)
    function(object.pointer);
  else if constexpr (std::is_same_v<T, RootOf<T>>)
    (object.pointer->*function)();
  else
    otherwise(object);
}

} // namespace detail

namespace qualified {

/// objc_retain by the library's own function, which is not given null.
template <auto function, class V> detail::Value<V> retainBy(const V &object) noexcept {
  const detail::Value<V> pointer = object;
  detail::callOn<function>(detail::toObject(pointer), [](auto counted) { detail::retain(counted); });
  return pointer;
}

template <auto function, class V> void releaseBy(const V &object) noexcept {
  detail::callOn<function>(detail::toObject<std::remove_pointer_t<detail::Value<V>>>(object),
                           [](auto counted) { detail::release(counted); });
}

/// Makes a result that may be floating +1, by the library's own function.
template <auto function, class P> P ownBy(P result) noexcept { return arc::retainBy<function>(result); }

/// The same by its profile, for a result that is +0 unless it floats.
template <class T> T *sinkFloating(T *result) noexcept {
  if (result) ArcFloating<detail::RootOf<std::remove_cv_t<T>>>::sink(detail::toCounted(result).pointer);
  return result;
}

/// For one that is +1 unless it floats.
template <class T> T *takeFloating(T *result) noexcept {
  if (result) ArcFloating<detail::RootOf<std::remove_cv_t<T>>>::take(detail::toCounted(result).pointer);
  return result;
}

} // namespace qualified

/// While it lives, no release deletes an object that had no owner: one that lives by value, or is being built or
/// destroyed. It does nothing for any other object or type.
template <class T, bool = detail::isCounted<T *>> class [[maybe_unused]] Pin {
public:
  template <class V> constexpr explicit Pin(const V &) noexcept {}
};

template <class T> class [[maybe_unused]] Pin<T, true> : public bases::Unwindable<Pin<T>> {
public:
  explicit Pin(const T &object) noexcept : Pin(__builtin_addressof(object)) {}
  explicit Pin(const T *object) noexcept : pinned_(detail::isUnowned(detail::toCounted(object)) ? object : nullptr) {
    detail::retain(detail::toCounted(pinned_));
    this->link();
  }
  ~Pin() {
    using Sparing = ArcSparing<detail::RootOf<T>>;
    if constexpr (Sparing::isPossible)
      if (pinned_) Sparing::spare(detail::toCounted(pinned_).pointer);
  }

private:
  const T *pinned_;
};

template <class V> Pin(const V &) -> Pin<std::remove_cv_t<std::remove_pointer_t<V>>>;

/// In a function whose caller is a library and takes no offer: lets go of the result as that library expects.
class [[maybe_unused]] LentResult {
public:
  LentResult() = default;
  LentResult(const LentResult &) = delete;
  ~LentResult() {
    detail::CountedBox *const box = detail::CountedBox::offeredSince(mark_);
    if (!box) return;
    --detail::thisThread.size;
    void *const pointer = box->pointer;
    const detail::CountedBox::End end = box->end;
    box->unpack();
    end(pointer, /*isLent=*/true);
  }

private:
  std::size_t mark_ = detail::thisThread.size;
};

/// In a function whose caller expects +1 in an out-parameter, which the body treats as autoreleasing.
template <class P> class [[maybe_unused]] OwnedOut {
public:
  explicit OwnedOut(P *out) noexcept : out_(out) {
    if (out) *out = nullptr;
  }
  OwnedOut(const OwnedOut &) = delete;
  ~OwnedOut() {
    const bool isThrowing = std::uncaught_exceptions() > exceptions_;
    if (out_) *out_ = isThrowing ? nullptr : ::objc_retain(*out_);
    detail::popPool(pool_);
  }

private:
  P *out_;
  void *pool_ = detail::pushPool();
  int exceptions_ = std::uncaught_exceptions();
};

} // namespace arc
