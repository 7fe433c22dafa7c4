// __block variables, which start on the stack and move to the heap with the first block that does.
#pragma once

#include <arc/detail/cleanup.h>
#include <arc/detail/traits.h>

namespace arc {

/// Has a ByRef build its value in place, from what the lambda returns.
template <class Make> struct InPlace {
  Make make;
};
template <class Make> InPlace(Make) -> InPlace<Make>;

template <class T> class ByRef;

namespace detail {

template <class To, class From> void copyElements(To &to, From &from) {
  if constexpr (std::is_array_v<To>) {
    for (std::size_t index = 0; index < std::extent_v<From>; ++index) detail::copyElements(to[index], from[index]);
  } else {
    to = from;
  }
}

struct FromArguments {};
struct FromElements {};

/// Gives arrays the move constructor that other types have.
template <class T> struct Box {
  T value;

  Box() : value() {}
  template <class Make> explicit Box(InPlace<Make> source) : value(source.make()) {}
  template <class... V> Box(FromArguments, V &&...arguments) : value(static_cast<V &&>(arguments)...) {}
  template <class... V>
  Box(FromElements, V &&...elements) : value{static_cast<std::remove_extent_t<T>>(static_cast<V &&>(elements))...} {}
};

/// Const is dropped from slots and arrays, which are assigned their first value.
template <class T> using Boxed = Box<std::conditional_t<isSlot<T> || std::is_array_v<T>, std::remove_const_t<T>, T>>;

template <class T> struct HeapVariable final : Object {
  template <class Source> HeapVariable(std::nullptr_t, Source &&original) : box(static_cast<Source &&>(original)) {}
  Boxed<T> box;
};

} // namespace detail

/// What a block captures of a __block variable. Copying it, as the block's move to the heap does, moves the variable.
template <class T> class ByRefHandle {
  using Heap = detail::HeapVariable<T>;

public:
  ByRefHandle(const ByRefHandle &other) : ByRefHandle(other.onStack() ? other.stack()->moveToHeap() : other.heap()) {}
  ByRefHandle(ByRefHandle &&other) noexcept : bits_(other.bits_) { other.bits_ = stackBit; }
  ByRefHandle &operator=(const ByRefHandle &) = delete;
  ~ByRefHandle() {
    if (!onStack()) detail::release(heap());
  }

  T &operator*() const noexcept { return onStack() ? **stack() : heap()->box.value; }

  ByRefHandle share() const noexcept { return onStack() ? ByRefHandle(stack()) : ByRefHandle(heap()); }
  ByRefHandle shareOnHeap() const { return *this; }

private:
  friend ByRef<T>;
  static constexpr std::uintptr_t stackBit = 1;

  explicit ByRefHandle(const ByRef<T> *stack) noexcept : bits_(reinterpret_cast<std::uintptr_t>(stack) | stackBit) {}
  explicit ByRefHandle(Heap *heap) noexcept : bits_(reinterpret_cast<std::uintptr_t>(heap)) { detail::retain(heap); }

  bool onStack() const noexcept { return bits_ & stackBit; }
  const ByRef<T> *stack() const noexcept { return reinterpret_cast<const ByRef<T> *>(bits_ - stackBit); }
  Heap *heap() const noexcept { return reinterpret_cast<Heap *>(bits_); }

  std::uintptr_t bits_;
};

/// A __block variable. `*variable` is its value, wherever that now lives.
template <class T> class ByRef : public bases::Unwindable<ByRef<T>> {
  static constexpr bool isSlot = detail::isSlot<T>, isArray = std::is_array_v<T>;
  static constexpr bool isClass = !isSlot && !isArray && !std::is_scalar_v<T> && !detail::isBlock<std::remove_cv_t<T>>;

  /// What a template cannot deduce: 0 and NULL as pointers, an overloaded function, nested braces.
  struct Nothing {};
  using Exact = std::conditional_t<
      isClass, Nothing,
      std::conditional_t<isSlot, std::nullptr_t, std::conditional_t<isArray, const T &, std::remove_cv_t<T>>>>;

public:
  using Type = T;

  ByRef() { this->link(); }

  template <class Make> explicit ByRef(InPlace<Make> source) : box_(source) { this->link(); }

  explicit ByRef(Exact value) : box_(boxFor(value)) { this->link(); }

  template <class V, bool enabled = isSlot, detail::If<enabled> = 0, detail::IfConverts<V, detail::Value<T>> = 0>
  explicit ByRef(V &&value) : ByRef() {
    // Storing a block that uses this very variable moves the variable, so the value must be ready first.
    std::remove_const_t<T> first(static_cast<V &&>(value));
    (heap_ ? heap_->box : box_).value = static_cast<decltype(first) &&>(first);
  }

  template <class... V, detail::If<isClass && sizeof...(V) != 0> = 0>
  explicit ByRef(V &&...arguments) : box_(detail::FromArguments(), static_cast<V &&>(arguments)...) {
    this->link();
  }

  template <class... V, detail::If<isArray && sizeof...(V) != 0> = 0>
  explicit ByRef(V &&...elements) : box_(boxOfElements(static_cast<V &&>(elements)...)) {
    this->link();
  }

  ~ByRef() { detail::release(heap_); }

  T &operator*() const noexcept { return heap_ ? heap_->box.value : box_.value; }

  ByRefHandle<T> share() const noexcept { return ByRefHandle<T>(this); }
  ByRefHandle<T> shareOnHeap() const { return ByRefHandle<T>(moveToHeap()); }

private:
  friend ByRefHandle<T>;
  using Box = detail::Boxed<T>;

  template <class V> static Box boxFor(V &value) {
    if constexpr (isArray) {
      Box box;
      detail::copyElements(box.value, value);
      return box;
    } else {
      return Box(detail::FromArguments(), value);
    }
  }

  template <class... V> static Box boxOfElements(V &&...elements) {
    using Element = std::remove_extent_t<T>;
    if constexpr ((std::is_constructible_v<Element, V> && ...))
      return Box(detail::FromElements(), static_cast<V &&>(elements)...);
    else
      return boxFor(elements...); // A string literal.
  }

  detail::HeapVariable<T> *moveToHeap() const {
    if (heap_) return heap_;
    // As under Clang's ARC, a block is copied, and the stack keeps its own reference to the end of the scope.
    if constexpr (detail::isStrong<T> && detail::isBlock<detail::Value<T>>)
      heap_ = new detail::HeapVariable<T>(nullptr, box_);
    else if constexpr (std::is_move_constructible_v<Box>)
      heap_ = new detail::HeapVariable<T>(nullptr, static_cast<Box &&>(box_));
    else
      detail::fatal("a block was copied, but one of its __block variables can be neither moved nor copied");
    return heap_;
  }

  mutable detail::HeapVariable<T> *heap_ = nullptr;
  mutable Box box_;
};

} // namespace arc
