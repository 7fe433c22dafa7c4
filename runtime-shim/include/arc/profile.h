// Describes how a library counts its objects, so that dialect code can hold them by plain pointers.
// Write each macro at file scope, with a semicolon. The manual's "Counted libraries" has the details.
#pragma once

#include <arc/arc.h>
#include <utility> // The fix for a call that steals a pointer writes std::exchange.

template <std::size_t length> struct ArcRuleTag;

// The rewriter finds a profile by looking up the overloads of `arcProfileRule`.
#ifdef __clang__
#define ARC_PROFILE_PART __attribute__((annotate("arc.profile")))
#define ARC_PROFILE_RULE(text, ...)                                                                                    \
  ARC_PROFILE_PART __attribute__((annotate("arc.rule " text))) void arcProfileRule(ArcRuleTag<sizeof(text)> *,         \
                                                                                   __VA_ARGS__)
#else
#define ARC_PROFILE_PART
#define ARC_PROFILE_RULE(text, ...) void arcProfileRule(ArcRuleTag<0> *, __VA_ARGS__)
#endif

#ifdef ARC_PARSING
#define ARC_PROFILE_NAMES(kind, names) ARC_PROFILE_RULE(kind " " names, void *)
#else
#define ARC_PROFILE_NAMES(kind, names) static_assert(true)
#endif

#define ARC_PROFILE_ROOT(Type, retainCall, releaseCall)                                                                \
  template <> struct ARC_PROFILE_PART ArcCounting<Type> {                                                              \
    template <class ArcClass> static void retain(ArcClass *arcObject) { retainCall; }                                  \
    template <class ArcClass> static void release(ArcClass *arcObject) { releaseCall; }                                \
  };                                                                                                                   \
  template <class ArcProbe,                                                                                            \
            ::arc::detail::If<decltype(::arc::detail::derivesFrom<typename ArcProbe::Class, Type>(0))::value> = 0>     \
  ARC_PROFILE_PART std::add_pointer_t<Type> arcRootOf(ArcProbe, ArcProfileTag)

// Types

/// The class, and all that derive from it. A new object has a count of one.
#define ARC_COUNTED_BY_METHODS(Type, retainMethod, releaseMethod)                                                      \
  ARC_PROFILE_RULE("methods " #retainMethod "," #releaseMethod, Type *);                                               \
  ARC_PROFILE_ROOT(Type, arcObject->retainMethod(), arcObject->releaseMethod())

#define ARC_COUNTED_BY_FUNCTIONS(Type, retainFunction, releaseFunction)                                                \
  ARC_PROFILE_RULE("functions " #retainFunction "," #releaseFunction, Type *);                                         \
  ARC_PROFILE_ROOT(Type, ::retainFunction(arcObject), ::releaseFunction(arcObject))

/// A type that begins with a counted one, though C++ cannot see that. It may be incomplete.
#define ARC_COUNTED_LIKE(Counted, Type)                                                                                \
  ARC_PROFILE_RULE("like", Type *, Counted *);                                                                         \
  template <> struct ARC_PROFILE_PART ArcCountedLike<Type> {                                                           \
    using Root = ::arc::detail::RootOf<Counted>;                                                                       \
  }

/// Both functions accept null, and the first returns its argument. The output then calls them directly.
#define ARC_ACCEPTS_NULL(Type) ARC_PROFILE_RULE("null", Type *)

#define ARC_STARTS_AT_ZERO(Type) ARC_PROFILE_RULE("zero", Type *)

/// For such a class: a method that gives the count, and a method that lowers it and never deletes.
#define ARC_SPARED_BY(Type, countMethod, spareMethod) ARC_PROFILE_SPARING(Type, arcObject->countMethod(), spareMethod)
#define ARC_PROFILE_SPARING(Type, count, spareMethod)                                                                  \
  ARC_PROFILE_RULE("spared " #spareMethod, Type *);                                                                    \
  template <> struct ARC_PROFILE_PART ArcSparing<Type> {                                                               \
    static constexpr bool isPossible = true;                                                                           \
    template <class ArcClass> static bool isUnowned(ArcClass *arcObject) { return (count) == 0; }                      \
    template <class ArcClass> static void spare(ArcClass *arcObject) { arcObject->spareMethod(); }                     \
  }

/// The method that leaves a reference to the library's own pool.
#define ARC_AUTORELEASED_BY(Type, method)                                                                              \
  ARC_PROFILE_RULE("autoreleased " #method, Type *);                                                                   \
  template <> struct ARC_PROFILE_PART ArcAutoreleasing<Type> {                                                         \
    static constexpr bool isPossible = true;                                                                           \
    template <class ArcClass> static void autorelease(ArcClass *arcObject) { arcObject->method(); }                    \
  }

/// Each function takes over a floating reference. Given any other object, the first retains it and the second does not.
#define ARC_FLOATS(Type, sinkFunction, takeFunction)                                                                   \
  ARC_PROFILE_RULE("floats " #sinkFunction "," #takeFunction, Type *);                                                 \
  template <> struct ARC_PROFILE_PART ArcFloating<Type> {                                                              \
    static void sink(std::add_pointer_t<Type> arcObject) { ::sinkFunction(arcObject); }                                \
    static void take(std::add_pointer_t<Type> arcObject) { ::takeFunction(arcObject); }                                \
  }

/// The class has `static void store(void *word, Type *)` and `static Type *loadRetained(void *word)`, for a word that
/// starts as zero and is given null at its end.
#define ARC_WATCHED_BY(Type, Class)                                                                                    \
  ARC_PROFILE_RULE("watched", Type *);                                                                                 \
  template <> struct ARC_PROFILE_PART ArcWatching<Type> {                                                              \
    using Watcher = Class;                                                                                             \
  }

/// The function is true of an object that is being finalised, which is then neither retained nor released.
#define ARC_DYING_IF(Type, function)                                                                                   \
  template <> struct ARC_PROFILE_PART ArcDying<Type> {                                                                 \
    static bool test(std::add_pointer_t<Type> arcObject) { return ::function(arcObject); }                             \
  }

// Functions, and the typedefs and members of function pointers, by qualified name. A `*` stands for any text.

#define ARC_RESULT_OWNED(...) ARC_PROFILE_NAMES("owned", #__VA_ARGS__)
#define ARC_RESULT_BORROWED(...) ARC_PROFILE_NAMES("borrowed", #__VA_ARGS__)
#define ARC_RESULT_FLOATING(...) ARC_PROFILE_NAMES("floating", #__VA_ARGS__)
#define ARC_RESULT_OWNED_OR_FLOATING(...) ARC_PROFILE_NAMES("owned-or-floating", #__VA_ARGS__)
/// Like a smart pointer's `get`: nothing holds the result until it is stored.
#define ARC_RESULT_ADDRESS(...) ARC_PROFILE_NAMES("address", #__VA_ARGS__)
/// It returns its first argument, as the function in a cast macro does.
#define ARC_RESULT_ARGUMENT(...) ARC_PROFILE_NAMES("argument", #__VA_ARGS__)

// These take `name(2)` for the second parameter, and `name(...)` for the variadic ones.
#define ARC_PARAMETER_CONSUMED(...) ARC_PROFILE_NAMES("consumed", #__VA_ARGS__)
#define ARC_PARAMETER_OUT_OWNED(...) ARC_PROFILE_NAMES("out-owned", #__VA_ARGS__)
#define ARC_PARAMETER_OUT_BORROWED(...) ARC_PROFILE_NAMES("out-borrowed", #__VA_ARGS__)
/// A `void *` that the library knows to be an object, and retains if it must; or an array of them, which it only reads.
#define ARC_PARAMETER_OBJECT(...) ARC_PROFILE_NAMES("object", #__VA_ARGS__)

/// Other functions that change a count, which dialect code must not call for a counted pointer.
#define ARC_COUNTS_BY_HAND(...) ARC_PROFILE_NAMES("by-hand", #__VA_ARGS__)
/// These keep a `void *`, and may release it later. A cast must say whether a reference goes with it.
#define ARC_STORES_UNTYPED(...) ARC_PROFILE_NAMES("stores-untyped", #__VA_ARGS__)
/// These may be given the release function, for a collection that holds references.
#define ARC_FREES_ELEMENTS(...) ARC_PROFILE_NAMES("frees-elements", #__VA_ARGS__)
