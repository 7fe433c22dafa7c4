// The functions, templates and macros that every generated program may use.
#pragma once

#include "objects.h"

#include <initializer_list>
#include <type_traits>
#include <utility>

typedef void (^Action)(void);
typedef id (^Filter)(id);
typedef id __weak WeakId;

/// It lives until the program and its static variables have ended. main.cpp says what for.
inline id anchor;

inline void show(int site, id object) noexcept {
  const Named *named = bodyOf(object);
  std::printf("at %d: %d\n", site, named ? named->serial : -(object != nullptr));
}

inline void show(int site, int number) noexcept { std::printf("at %d: number %d\n", site, number); }
inline void show(int site, PlainPointer plain) noexcept { show(site, plain ? -plain->number : -7); }
inline void show(int site, Action block) noexcept { std::printf("at %d: %s\n", site, block ? "action" : "none"); }
inline void show(int site, Filter block) noexcept { std::printf("at %d: %s\n", site, block ? "filter" : "none"); }

inline int serialOf(id object) noexcept { return bodyOf(object) ? bodyOf(object)->serial : 0; }

/// A fresh object at +0, which the caller takes over without the pool.
inline id vend(int site) noexcept { return make(site); }
inline Probe *vendProbe(int site) noexcept { return (Probe *)make(site); }

/// A fresh object at +0 that the current pool keeps alive.
inline id pooled(int site) noexcept {
  id __autoreleasing object = make(site);
  return object;
}

inline Action vendAction(int site) noexcept {
  id object = make(site);
  return ^{
    show(site, object);
  };
}

inline Filter vendFilter(int site) noexcept {
  id object = make(site);
  return ^(id given) {
    return given ? given : object;
  };
}

inline void callNow(ARC_NOESCAPE Action action) { action(); }

template <class T> T fresh(int site) noexcept {
  if constexpr (std::is_same_v<T, int>)
    return site;
  else if constexpr (std::is_same_v<T, Action>)
    return vendAction(site);
  else if constexpr (std::is_same_v<T, Filter>)
    return vendFilter(site);
  else if constexpr (std::is_same_v<T, PlainPointer>)
    return vendPlain(site);
  else
    return (T)make(site);
}

struct Pair {
  id strong;
  id __weak weak;
};

/// Operators and conversions.
class Handle {
public:
  Handle(id object) noexcept : object_(object) {}
  Handle &operator=(id object) noexcept {
    object_ = object;
    return *this;
  }
  operator id() const noexcept { return object_; }
  id operator*() const noexcept { return object_; }
  id __strong &operator[](int) noexcept { return object_; }
  id operator()(id other) const noexcept { return other ? other : object_; }
  friend id operator|(const Handle &handle, id other) noexcept { return handle.object_ ? handle.object_ : other; }

private:
  id object_;
};

template <class T> struct Cell {
  T value;
  void set(T next) noexcept { value = next; }
  T get() const noexcept { return value; }
};

/// Stands between a managed class and its base.
template <class Base> struct Layer : Base {
  id layered;
};

template <class... F> struct Overloaded : F... {
  using F::operator()...;
};
template <class... F> Overloaded(F...) -> Overloaded<F...>;

template <class T> using Same = T;
template <class T> using Plainly = std::remove_cvref_t<T>;
template <class T> using CellOf = Cell<T>;

template <class T> constexpr bool isWrapped = std::is_const_v<T> || std::is_function_v<T>;
template <class T> constexpr bool isWrapped<Cell<T>> = true;
template <class T> constexpr bool isWrapped<std::pair<int, T>> = true;

/// A block becomes a class, so the rewriter refuses to have this asked of one.
template <class T> constexpr bool isClass = std::is_class_v<T>;
template <> inline constexpr bool isClass<Action> = false;
template <> inline constexpr bool isClass<Filter> = false;

template <class T> constexpr int kindOf = 0;
template <> inline constexpr int kindOf<id> = 1;
template <> inline constexpr int kindOf<Probe *> = 2;

template <class T> T byValue(T value) noexcept { return value; }
template <class T> T forwarded(T &&value) noexcept { return std::forward<T>(value); }
template <class F, class... A> auto callWith(F &&function, A... arguments) { return function(arguments...); }
template <class T, class... A> T build(A &&...arguments) noexcept { return T{std::forward<A>(arguments)...}; }
template <class T, class U> void store(T &target, U &&value) noexcept { target = std::forward<U>(value); }
template <class... T> void showEach(int site, T... values) noexcept { (show(site, values), ...); }
template <class... T> void showForwarded(int site, T &&...values) noexcept {
  (show(site, std::forward<T>(values)), ...);
}

#define AS_IS(...) __VA_ARGS__
#define EITHER(first, ...) (flip() ? (first) : (__VA_ARGS__))
#define SHOW_QUOTED(site, ...) (std::printf("%d\n", #__VA_ARGS__[0] != 0), show(site, __VA_ARGS__))
#define ASSIGN(target, ...) target = (__VA_ARGS__)
#define DECLARE(type, name, ...) type name = __VA_ARGS__
#define WEAKIFY(name) __weak __typeof__(name) name##Weak = name
#define STRONGIFY(name) __strong __typeof__(name) name = name##Weak
#define RETURN_IF(condition, ...)                                                                                      \
  if (condition) return __VA_ARGS__
#define TWICE(...)                                                                                                     \
  do {                                                                                                                 \
    __VA_ARGS__ __VA_ARGS__                                                                                            \
  } while (0)
