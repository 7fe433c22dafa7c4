// Passing a strong or weak variable to an __autoreleasing out-parameter.
#pragma once

#include <arc/detail/slots.h>
#include <exception>
#include <new>

namespace arc {

/// The __autoreleasing temporary that the callee writes to.
template <class P> class WriteBack {
public:
  template <class S> P *lend(S *variable) noexcept {
    if (!variable) return nullptr;
    return start(variable, (P)detail::cellOf(variable), [](void *slot, P value) noexcept {
      detail::storeOwned(static_cast<S *>(slot), detail::retainToStore((detail::Value<S>)value));
    });
  }

  /// For a library's function that writes a +1 value. The variable turns null if it writes nothing.
  template <class S> P *lendOwned(S *variable) noexcept {
    if (!variable) return nullptr;
    return start(variable, nullptr,
                 [](void *slot, P value) noexcept { detail::storeOwned(static_cast<S *>(slot), value); });
  }

  /// The same for an __autoreleasing variable.
  P *lendOwnedToPool(P *variable) noexcept {
    if (!variable) return nullptr;
    return start(variable, nullptr,
                 [](void *slot, P value) noexcept { *static_cast<P *>(slot) = ::objc_autorelease(value); });
  }

  /// The caller keeps `current`, the variable's value, alive during the call.
  template <class S> P *lendWeak(S *variable, P current) noexcept {
    if (!variable) return nullptr;
    return start(variable, current, [](void *slot, P value) noexcept {
      detail::storeWeak(detail::WeakCell::at(slot), (detail::Value<S>)value);
    });
  }

  /// For an argument that can be evaluated only once. `held` lives to the end of the caller's full-expression.
  template <class S> P *lendWeak(S *variable, Temporary<P> &&held = {detail::Adopt(), nullptr}) noexcept {
    if (variable) held.slot() = arc::adopt((P)::objc_loadWeakRetained(variable));
    return lendWeak(variable, held.get());
  }

  /// Does nothing unless a variable was lent.
  void storeBack(ARC_ONLY_SITE) noexcept {
    ARC_AT_SITE;
    void *variable = variable_;
    variable_ = nullptr;
    if (variable) store_(variable, value_);
  }

  /// Stores back after the call that gave `result`, and passes that on.
  template <class V> V after(V &&result ARC_SITE) {
#ifdef ARC_CHECKED
    storeBack(site);
#else
    storeBack();
#endif
    return static_cast<V &&>(result);
  }

private:
  using Store = void (*)(void *, P) noexcept;

  P *start(void *variable, P current, Store store) noexcept {
    variable_ = variable;
    value_ = current;
    store_ = store;
    return &value_;
  }

  P value_ = nullptr;
  void *variable_ = nullptr;
  Store store_ = nullptr;
};

namespace qualified {

/// The value, at +1, of a weak variable that is about to be lent. There may be none.
template <class S> detail::Value<S> loadLent(S *variable) noexcept {
  return variable ? ::objc_loadWeakRetained(variable) : nullptr;
}

} // namespace qualified

/// A temporary that stores back at the end of the full-expression, unless an exception ends it.
template <class P> class WriteBackLater : public WriteBack<P> {
public:
  WriteBackLater() = default;
  WriteBackLater(const WriteBackLater &) = delete;
  ~WriteBackLater() {
    if (std::uncaught_exceptions() == exceptions_) this->storeBack();
  }

private:
  int exceptions_ = std::uncaught_exceptions();
};

/// WriteBack for a template, where only an instance knows the argument's type, and whether the call has a result:
/// `(create(writeBack.lend(&object)), writeBack.next()).result()`.
class AnyWriteBack {
public:
  /// `held` keeps a weak variable's value alive to the end of the caller's full-expression.
  template <class V> decltype(auto) lend(V &&argument, Strong<const Object *> &&held = nullptr) noexcept {
    using S = std::remove_pointer_t<detail::Clean<V>>;
    if constexpr (std::is_pointer_v<detail::Clean<V>> && (detail::isStrong<S> || detail::isWeak<S>)) {
      using Typed = WriteBack<detail::Value<S>>;
      auto *typed = ::new (static_cast<void *>(storage_)) Typed;
      finish_ = [](void *storage) noexcept { std::launder(static_cast<Typed *>(storage))->storeBack(); };
      if constexpr (detail::isStrong<S>) {
        return typed->lend(argument);
      } else {
        const detail::Value<S> current = arc::loadLent(argument);
        held = arc::adopt<const Object *>(detail::boxed(detail::toObject(current)));
        return typed->lendWeak(argument, current);
      }
    } else {
      return static_cast<V &&>(argument);
    }
  }

  template <class V> struct After {
    V &&value;
    V result() const { return static_cast<V &&>(value); }
  };

  struct Next {
    template <class V> friend After<V> operator,(V &&value, Next) noexcept { return {static_cast<V &&>(value)}; }
    void result() const noexcept {}
  };

  Next next() noexcept {
    if (finish_) finish_(storage_);
    finish_ = nullptr;
    return {};
  }

private:
  alignas(WriteBack<id>) unsigned char storage_[sizeof(WriteBack<id>)];
  void (*finish_)(void *) noexcept = nullptr;
};

} // namespace arc
