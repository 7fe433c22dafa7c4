// Templates in a header are rewritten from their text alone, for every type at once.
#pragma once
#include "probe.h"
#include <new>
#include <type_traits>
#include <utility>
#include <vector>

template <class T> class Stack {
public:
  using value_type = T;
  Stack() = default;
  explicit Stack(T first) : last(first) { push(first); }
  void push(T item) { items.push_back(item); }
  void push(const T &item, int times) {
    while (times-- > 0) items.push_back(item);
  }
  T pop();
  T &top() { return items.back(); }
  template <class F> void each(F visit) const {
    for (const T &item : items) visit(item);
  }
  template <class... Arguments> void emplace(Arguments &&...arguments) { items.emplace_back(std::forward<Arguments>(arguments)...); }
  static inline T spare{};

private:
  std::vector<T> items;
  T last{};
};

template <class T> T Stack<T>::pop() {
  T item = std::move(items.back());
  items.pop_back();
  last = T();
  return item;
}

template <class T> struct Link : Probe {
  Link(const char *name, T value, Link *next) : Probe(name), value(value), next(next) {}
  Link *skip(int steps) {
    Link<T> *at = this;
    for (; steps > 0 && at->next; --steps) at = at->next;
    return at;
  }
  T value;
  Link *next;
};

template <class T> struct Room {
  void fill(T value) { held = new (bytes) T(value); }
  void clear() { held->~T(); }
  alignas(T) char bytes[sizeof(T)];
  T *held = nullptr;
};

template <class T> struct Kind {
  static constexpr const char *name = "value";
};
template <class T> struct Kind<T *> {
  static constexpr const char *name = "pointer";
};
template <> struct Kind<Probe *> {
  static constexpr const char *name = "probe";
};

template <class T> using List = std::vector<T>;
template <class T> T lastOf(const List<T> &list) { return list.back(); }
template <class T> const char *kindOf(const T &) { return Kind<T>::name; }
template <class T> const char *overload(T) { return "any"; }
template <class T> const char *overload(T *) { return std::is_class_v<T> ? "class pointer" : "pointer"; }
template <class T> T *create(const char *name) { return new T(name); }
template <class T> T choose(bool first, T a, T b) { return first ? a : b; }
template <class T> void exchange(T &a, T &b) {
  T held = a;
  a = b;
  b = held;
}
template <class F, class... A> auto call(F function, A... arguments) { return function(arguments...); }
template <class F, class... A> decltype(auto) forward(F &&function, A &&...arguments) { return function(std::forward<A>(arguments)...); }
template <class T> auto keep(T value) { return [value] { return value; }; }
template <class To, class From> To *as(From *from) { return dynamic_cast<To *>(from); }
template <class T> constexpr T doubled(T value) { return value + value; }
template <class C> auto firstOf(C &container) {
  auto first = *container.begin();
  container.clear();
  return first;
}
template <class T> T *cloned(T *original) { return original->copy(); }
