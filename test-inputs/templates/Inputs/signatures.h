#pragma once
#include "probe.h"
template <class T> void store(std::vector<T> &v, T x) { v.push_back(std::move(x)); }
template <class C> typename C::value_type firstOf(C &c) { return c.front(); }
template <class T> bool contains(const std::vector<T> &v, const T &x) { return std::find(v.begin(), v.end(), x) != v.end(); }
template <class T> void swapped(T &a, T &b) { T t = std::move(a); a = std::move(b); b = std::move(t); }
template <class T> T &pick(T &a, T &b, bool f) { return f ? a : b; }
template <class T> const T &larger(const T &a, const T &b) { if (a < b) return b; return a; }
template <class T, class U> void assign(T &a, U &&b) { a = std::forward<U>(b); }
template <class T> void watch(__weak T w) { show("watch", w); }
template <class... A> auto pack(A &&...a) -> decltype(std::make_tuple(std::forward<A>(a)...)) { return std::make_tuple(std::forward<A>(a)...); }
template <class T> class Stack {
  std::vector<T> items;
public:
  using reference = T &;
  void push(const T &x);
  template <class... A> void emplace(A &&...a) { items.emplace_back(std::forward<A>(a)...); }
  reference top();
  void pop() { items.pop_back(); }
};
template <class U> void Stack<U>::push(const U &x) { items.push_back(x); }
template <class T> typename Stack<T>::reference Stack<T>::top() { return items.back(); }
struct Handle { id o; operator id() const { return o; } };
template <class H> id convert(const H &h) { id r = h; return r; }
template <class T> requires std::is_pointer_v<T> const char *kind(const T &) { return "pointer"; }
template <std::integral T> const char *kind(T) { return "int"; }
template <class T> const char *kind(const std::vector<T> &) { return std::is_pointer_v<T> ? "pointers" : "others"; }
inline bool fetch(id *out) { *out = make("f"); return true; }
template <class T> bool create(T **out) { *out = new T("made"); return true; }
template <class T> void viaOut() { T *p = nullptr; if (create(&p) && p) say(p->name); }
template <class C> concept Range = requires(C c) { { c[0] } -> std::same_as<typename C::value_type &>; { c.front() } -> std::convertible_to<id>; };
template <class C, class F> void each(C &&c, F f) { for (auto &&e : c) f(e); }
struct Gen { int n; struct It { int i; id operator*() const { return make("g"); } void operator++() { --i; } bool operator!=(const It &o) const { return i != o.i; } };
  It begin() const { return {n}; } It end() const { return {0}; } };
template <class F, class... A> decltype(auto) call(F &&f, A &&...a) { return std::invoke(std::forward<F>(f), std::forward<A>(a)...); }
