// Thrown objects and finally, on top of setjmp and longjmp. <arc/arc.h> includes this under ARC_SJLJ.
#pragma once

#include <arc/detail/cleanup.h>
#include <arc/exceptions.h>

namespace arc {

/// Stands for `catch (...)`, and for a finally body, in a list of handlers.
struct Any;

namespace detail {

/// A try statement, as a link in the chain of cleanups.
struct TryFrame : Cleanup {
  static constexpr int none = -1;

  const std::type_info *const *handlers = nullptr; ///< A null entry catches anything.
  int handlerCount = 0;
  int chosen = none;
  void *landing = nullptr; ///< The jmp_buf, while the body runs.
  std::size_t poolMark = 0;
  Thrown exception = {};
  void *adjusted = nullptr; ///< The thrown pointer, converted to the chosen handler's type.
};

ARC_EXPORT void runTry(TryFrame &frame, void (*body)(void *), void *closure);
ARC_EXPORT void endCatch(TryFrame &frame) noexcept;
[[noreturn]] ARC_EXPORT void throwByJump(const Thrown &thrown);
[[noreturn]] ARC_EXPORT void rethrowByJump(const TryFrame *frame);

template <class H> const std::type_info *handlerType() noexcept {
  if constexpr (std::is_same_v<H, Any>)
    return nullptr;
  else
    return detail::typeOf<Value<H>>();
}

} // namespace detail

namespace qualified {

#ifdef ARC_SJLJ
/// Runs the cleanups up to the first matching handler and jumps there. Takes over the caller's reference.
template <class P> [[noreturn]] void throwObject(P owned) { detail::throwByJump(detail::thrown(owned)); }
#endif

/// The same for manual code, whose exception owns nothing.
template <class P> [[noreturn]] void throwUnowned(P object) {
  detail::throwByJump({detail::toAddress(object), nullptr, detail::typeOf<P>()});
}

/// `throw;`
[[noreturn]] inline void rethrow() { detail::rethrowByJump(nullptr); }

} // namespace qualified

/// A try statement. It owns what it caught until it is destroyed or jumped over.
class Try {
public:
  /// Only the output of earlier releases uses this, for the jump to resume after the body.
  int exit = 0;

  Try() = default;
  Try(const Try &) = delete;
  Try &operator=(const Try &) = delete;
  ~Try() { finish(); }

  /// The body runs in a frame of its own, so the locals that it changes keep their values after a jump.
  template <class... Handlers, class Body> void run(Body body) {
    finish();
    const std::type_info *const handlers[] = {detail::handlerType<Handlers>()..., nullptr};
    frame_.handlers = detail::opaque(+handlers);
    frame_.handlerCount = sizeof...(Handlers);
    detail::runTry(frame_, [](void *closure) { (*static_cast<Body *>(closure))(); }, &body);
  }

  bool caught(int handler) const noexcept { return frame_.chosen == handler; }

  /// The caught object at +0, as the type of the chosen handler.
  template <class H> detail::Value<H> object() const noexcept {
    return detail::fromAddress<detail::Value<H>>(frame_.adjusted);
  }

  /// Throws again what was caught, if anything.
  void rethrow() const {
    if (frame_.chosen != detail::TryFrame::none) detail::rethrowByJump(&frame_);
  }

private:
  void finish() noexcept {
    if (frame_.chosen != detail::TryFrame::none) detail::endCatch(frame_);
  }

  detail::TryFrame frame_;
};

} // namespace arc
