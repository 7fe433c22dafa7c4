// arc::alloc and arc::allocInit.
#pragma once

#include <arc/detail/cleanup.h>
#include <arc/detail/operations.h>

namespace arc {
namespace detail {

/// An `alloc` inherited from a base returns that base, and cannot make a T.
template <class T> auto declaresAlloc(int) -> std::is_convertible<decltype(T::alloc()), T *>;
template <class T> std::false_type declaresAlloc(...);

template <class T> auto declaresUntypedAlloc(int) -> std::is_same<decltype(T::alloc()), id>;
template <class T> std::false_type declaresUntypedAlloc(...);

template <class T, class From> auto downcast(From *pointer, int) -> decltype(static_cast<T *>(pointer)) {
  return static_cast<T *>(pointer);
}
template <class T, class From> T *downcast(From *pointer, long) { return dynamic_cast<T *>(pointer); }

template <class T, class R> inline constexpr bool isRelated = false;
template <class T, class U>
inline constexpr bool isRelated<T, U *> =
    isManaged<U *> && std::disjunction_v<std::is_convertible<T *, U *>, std::is_convertible<U *, T *>>;

template <class T> auto inheritsInit(int) -> std::is_same<decltype(&T::init), decltype(&Object::init)>;
template <class T> std::false_type inheritsInit(...);

} // namespace detail

/// A value-initialised T at +1, from T::alloc() if T declares one.
template <class T> ARC_RETURNS_RETAINED T *alloc() {
  static_assert(std::is_base_of_v<Object, T>, "the class must derive from arc::Object");
  if constexpr (decltype(detail::declaresAlloc<T>(0))::value) {
    return T::alloc();
  } else if constexpr (decltype(detail::declaresUntypedAlloc<T>(0))::value) {
    // Only the result can tell whether this one is T's own.
    Object *made = T::alloc();
    if (T *object = dynamic_cast<T *>(made); object || !made) return object;
    detail::release(made);
    if constexpr (std::is_default_constructible_v<T>)
      return new T();
    else
      return nullptr;
  } else {
    return new T();
  }
}

/// alloc<T>() followed by init(), at +1.
template <class T> ARC_RETURNS_RETAINED T *allocInit() {
  T *object = arc::alloc<T>();
  if constexpr (decltype(detail::inheritsInit<T>(0))::value) {
    return object;
  } else if constexpr (detail::isRelated<T, decltype(object->init())>) {
    return object ? detail::downcast<T>(object->init(), 0) : nullptr;
  } else {
    // An ordinary function that happens to be called init: it consumes nothing.
    detail::Owner owner(detail::toObject(object));
    if (object) static_cast<void>(object->init());
    owner.dismiss();
    return object;
  }
}

} // namespace arc
