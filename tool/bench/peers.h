// The ways to own an object that ARC is compared with.
#pragma once

#include <boost/smart_ptr/intrusive_ptr.hpp>
#include <boost/smart_ptr/intrusive_ref_counter.hpp>

#include <memory>

struct Shared {
  template <class T> struct Base {};
  template <class T> using Pointer = std::shared_ptr<T>;
  template <class T> using Weak = std::weak_ptr<T>;
  template <class T> using Owner = Pointer<T>;
  template <class T> using Parameter = const Pointer<T> &;

  template <class T, class... A> static Pointer<T> make(A &&...arguments) {
    return std::make_shared<T>(std::forward<A>(arguments)...);
  }
  template <class T> static Pointer<T> lock(const Weak<T> &weak) { return weak.lock(); }
  template <class T> static const Pointer<T> &share(const Owner<T> &owner) { return owner; }
};

/// It has no weak pointer, so it takes no part in the cases that need one.
struct Intrusive {
  template <class T> using Base = boost::intrusive_ref_counter<T>;
  template <class T> using Pointer = boost::intrusive_ptr<T>;
  template <class T> using Owner = Pointer<T>;
  template <class T> using Parameter = const Pointer<T> &;

  template <class T, class... A> static Pointer<T> make(A &&...arguments) {
    return new T(std::forward<A>(arguments)...);
  }
  template <class T> static const Pointer<T> &share(const Owner<T> &owner) { return owner; }
};

/// The floor: one owner, and plain pointers that nothing checks.
struct Uncounted {
  template <class T> struct Base {};
  template <class T> using Pointer = T *;
  template <class T> using Weak = T *;
  template <class T> using Owner = std::unique_ptr<T>;
  template <class T> using Parameter = T *;

  template <class T, class... A> static Owner<T> make(A &&...arguments) {
    return std::make_unique<T>(std::forward<A>(arguments)...);
  }
  template <class T> static T *lock(T *weak) { return weak; }
  template <class T> static T *share(const Owner<T> &owner) { return owner.get(); }
};

// Each takes the side, `S`, from the template around it.
#define OWNER(...) typename S::template Owner<__VA_ARGS__>
#define POINTER(...) typename S::template Pointer<__VA_ARGS__>
#define WEAK(...) typename S::template Weak<__VA_ARGS__>
#define PARAMETER(...) typename S::template Parameter<__VA_ARGS__>

#define BENCH_WEAK_PEERS(name, Case)                                                                                   \
  BENCH_CASE(name "/shared", Case<Shared>);                                                                            \
  BENCH_CASE(name "/floor", Case<Uncounted>)
#define BENCH_PEERS(name, Case)                                                                                        \
  BENCH_WEAK_PEERS(name, Case);                                                                                        \
  BENCH_CASE(name "/intrusive", Case<Intrusive>)
