// Block literals: a lambda behind an object header, in static storage, on the stack or on the heap.
#pragma once

#include <arc/detail/block.h>
#include <arc/detail/cleanup.h>
#include <new>

namespace arc {
namespace detail {

template <class CallOperator> struct LambdaCall;

template <class Closure, class R, class... A, bool isNoexcept>
struct LambdaCall<R (Closure::*)(A...) const noexcept(isNoexcept)> {
  using Pointer = Block<R(A...) noexcept(isNoexcept)>;
  using Invoke = Invoker<R, A...>;

  template <class Literal> static R invoke(const Object *block, Passed<A>... arguments) {
    return static_cast<const Literal *>(block)->closure()(static_cast<A &&>(arguments)...);
  }
};

template <class F> using CallOf = LambdaCall<decltype(&F::operator())>;
template <class F> using BlockFor = typename CallOf<F>::Pointer;

template <class F> class BlockLiteral : public Object {
public:
  constexpr BlockFor<F> block() noexcept { return {FromObject(), this}; }

protected:
  constexpr BlockLiteral(Word header, typename CallOf<F>::Invoke invoke) noexcept : invoke_(invoke) {
    Access::word(this) = header;
  }

private:
  typename CallOf<F>::Invoke invoke_; // Read by invokeBlock.
};

template <class F> class HeapLiteral final : public BlockLiteral<F> {
public:
  template <class Source>
  HeapLiteral(std::nullptr_t, Source &&closure)
      : BlockLiteral<F>(countOne | heapBlockKind, CallOf<F>::template invoke<HeapLiteral>),
        closure_(static_cast<Source &&>(closure)) {}
  const F &closure() const noexcept { return closure_; }

private:
  F closure_;
};

/// Refers to a closure that was built in place elsewhere in the frame.
template <class F> class StackLiteral : public BlockLiteral<F> {
public:
  explicit StackLiteral(const F *closure) noexcept
      : BlockLiteral<F>(countBias | countOne | stackBlockKind, CallOf<F>::template invoke<StackLiteral>),
        closure_(closure) {}
  const F &closure() const noexcept { return *closure_; }
  Object *copyForCollection() final { return new HeapLiteral<F>(nullptr, *closure_); }

private:
  const F *closure_;
};

#ifdef ARC_SJLJ
/// The literal of a TemporaryBlock, which has a jump destroy the closure as well.
template <class F> class LiteralOf final : public StackLiteral<F>, Cleanup {
public:
  LiteralOf(const F *closure) noexcept : StackLiteral<F>(closure) {
    detail::linkCleanup(*this, [](Cleanup *cleanup) noexcept {
      auto *self = static_cast<LiteralOf *>(cleanup);
      const F &captures = self->closure();
      self->~LiteralOf();
      captures.~F();
    });
  }
  ~LiteralOf() override {
    if (action) detail::unlinkCleanup(*this);
  }
};
#else
template <class F> using LiteralOf = StackLiteral<F>;
#endif

template <class F> class GlobalLiteral final : public BlockLiteral<F> {
public:
  constexpr GlobalLiteral() noexcept
      : BlockLiteral<F>(countBias | countOne | globalBlockKind, CallOf<F>::template invoke<GlobalLiteral>) {}

  /// C++17 cannot default-construct a lambda, but one without captures has no state, so any address will do.
  const F &closure() const noexcept { return *reinterpret_cast<const F *>(this); }
};

/// Initialised before the program starts, and never destroyed.
template <class F> union GlobalStorage {
  constexpr GlobalStorage() noexcept : literal() {}
  ~GlobalStorage() {}
  GlobalLiteral<F> literal;
};
#ifdef __clang__
template <class F> [[clang::require_constant_initialization]] inline GlobalStorage<F> globalStorage;
#else
template <class F> __constinit inline GlobalStorage<F> globalStorage;
#endif

} // namespace detail

/// Room for a stack block that is made in the middle of an expression.
class BlockFrame : public bases::Unwindable<BlockFrame> {
public:
  BlockFrame() noexcept { link(); }
  ~BlockFrame() { destroy(); }

  template <class F> detail::BlockFor<F> hold(F closure ARC_SITE) {
    return block(::new (reserve(sizeof(F), alignof(F))) F(static_cast<F &&>(closure)) ARC_PASS_SITE);
  }
  /// For captures whose moves would show: `frame.hold(new (frame) auto(lambda))`.
  template <class F> detail::BlockFor<F> hold(F *closure ARC_SITE) noexcept { return block(closure ARC_PASS_SITE); }

  template <class F> detail::BlockFor<F> block(F *closure ARC_SITE) noexcept {
    ARC_AT_SITE;
    using Literal = detail::StackLiteral<F>;
    static_assert(sizeof(Literal) <= sizeof literal_);
    destroyLiteral_ = [](void *storage) noexcept {
      Literal *literal = std::launder(static_cast<Literal *>(storage));
      const F &captures = literal->closure();
      literal->Literal::~Literal();
      captures.~F();
    };
    return (::new (static_cast<void *>(literal_)) Literal(closure))->block();
  }

  /// Ends the block's life, if it has begun.
  void destroy() noexcept {
    if (const auto destroyLiteral = destroyLiteral_) {
      destroyLiteral_ = nullptr;
      destroyLiteral(literal_);
    }
    if (ARC_UNLIKELY(spill_)) {
      ::operator delete(spill_);
      spill_ = nullptr;
    }
  }

  /// Memory for the closure. The frame keeps it even if a capture's constructor throws.
  void *reserve(std::size_t size, std::size_t alignment) {
    destroy();
    if (size <= sizeof closure_ && alignment <= alignof(std::max_align_t)) return closure_;
    spill_ = ::operator new(size + alignment);
    return static_cast<char *>(spill_) + (-reinterpret_cast<std::uintptr_t>(spill_) & (alignment - 1));
  }

private:
  void (*destroyLiteral_)(void *) noexcept = nullptr;
  void *spill_ = nullptr;
  alignas(void *) unsigned char literal_[sizeof(Object) + 2 * sizeof(void *)];
  alignas(std::max_align_t) unsigned char closure_[96];
};

/// A stack block that lives to the end of the full-expression. An aggregate, so that the lambda is built in place.
template <class F> struct TemporaryBlock {
  F closure;
  detail::LiteralOf<F> literal{&closure};

  detail::BlockFor<F> block(ARC_ONLY_SITE) noexcept {
    ARC_AT_SITE;
    ARC_CHECK(seen(&literal));
    return literal.block();
  }
};
template <class F> TemporaryBlock(F) -> TemporaryBlock<F>;

/// A stack block with a name: `StackBlock block{lambda};`. A union, so that destroy() can end the lambda early.
template <class F> union StackBlock {
  struct Parts {
    F closure;
    detail::LiteralOf<F> literal{&closure};
    bool isAlive = true;
  } parts;

  ~StackBlock() { destroy(); }

  detail::BlockFor<F> get(ARC_ONLY_SITE) noexcept {
    ARC_AT_SITE;
    ARC_CHECK(seen(&parts.literal));
    return parts.literal.block();
  }

  void destroy() noexcept {
    using Literal = detail::LiteralOf<F>;
    if (!parts.isAlive) return;
    parts.isAlive = false;
    parts.literal.Literal::~Literal();
    parts.closure.~F();
  }
};
template <class F> StackBlock(F) -> StackBlock<F>;

/// The same as TemporaryBlock in a default member initialiser, where g++ cannot compile one that has such an
/// initialiser itself.
template <class F> class MemberBlock : public TemporaryBlock<F> {
public:
  explicit MemberBlock(F closure) : TemporaryBlock<F>{static_cast<F &&>(closure)} {}
};

namespace qualified {

template <class F> constexpr detail::BlockFor<F> globalBlock(F) noexcept {
  static_assert(std::is_empty_v<F>, "a global block captures nothing");
  return {detail::FromObject(), &detail::globalStorage<F>.literal};
}

/// A block that starts on the heap, at +1.
template <class F> detail::BlockFor<detail::Clean<F>> heapBlock(F &&closure ARC_SITE) {
  ARC_AT_SITE;
  return (new detail::HeapLiteral<detail::Clean<F>>(nullptr, static_cast<F &&>(closure)))->block();
}

} // namespace qualified
} // namespace arc

inline void *operator new(std::size_t size, arc::BlockFrame &frame) {
  return frame.reserve(size, alignof(std::max_align_t));
}
inline void *operator new(std::size_t size, std::align_val_t alignment, arc::BlockFrame &frame) {
  return frame.reserve(size, static_cast<std::size_t>(alignment));
}
inline void operator delete(void *, arc::BlockFrame &) noexcept {}
inline void operator delete(void *, std::align_val_t, arc::BlockFrame &) noexcept {}
