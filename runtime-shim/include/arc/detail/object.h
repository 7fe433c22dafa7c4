// arc::Object and its reference count.
#pragma once

#include <arc/detail/config.h>

#if __has_include(<sys/single_threaded.h>)
#include <sys/single_threaded.h>
#endif

#if defined(ARC_RECYCLES) && !defined(ARC_CHECKED) && !defined(ARC_SOURCE_VIEW)
#define ARC_OBJECT_ALLOCATES
#include <arc/detail/recycling.h>
#include <new>
#endif

namespace arc {
namespace detail {

/// An object's header. From the top: 34 bits of count, 27 for finding its weak variables, 2 for the kind of block,
/// and 1 that is set during destruction. A count that reaches the sign bit stays there, and the object never dies.
using Word = unsigned long long;

inline constexpr Word dyingBit = 1;
inline constexpr Word heapBlockKind = 2, stackBlockKind = 4, globalBlockKind = 6, kindMask = 6;
inline constexpr int weakShift = 3, countShift = 30;
inline constexpr Word countOne = Word(1) << countShift;
inline constexpr Word weakMask = countOne - (Word(1) << weakShift);

/// Added to the count of what no release may destroy: dying objects, and stack and global blocks.
inline constexpr Word countBias = countOne << 31;

constexpr bool isSaturated(Word word) noexcept { return static_cast<long long>(word) < 0; }

/// A copy of an object is a new object, with a count of its own.
struct Header {
  mutable Word word = countOne;

  constexpr Header() noexcept {
    if (!__builtin_is_constant_evaluated()) ARC_CHECK(constructed(this));
  }
  constexpr Header(const Header &) noexcept : Header() {}
  constexpr Header &operator=(const Header &) noexcept { return *this; }
};

struct Access;

/// Destructors nested deeper than this wait in a queue, so that a long chain cannot overflow the stack.
inline constexpr unsigned maxDestructionDepth = 1024;
extern ARC_EXPORT __thread unsigned destructionDepth ARC_TLS_MODEL;
/// Destructors nest this deep without a look at how much stack is left.
extern ARC_EXPORT __thread unsigned uncheckedDepth ARC_TLS_MODEL;

ARC_EXPORT void clearWeakReferences(const Object *object) noexcept;

/// Finishes a release that found `before` in the header: the last one, or one of a saturated count.
ARC_EXPORT void finishRelease(const Object *object, Word before) noexcept;

/// True if C++ destroys the object, not its last release, and something other than its storage refers to it.
inline bool hasLooseEnds(const Word &word) noexcept {
  if (ARC_LIKELY((__atomic_load_n(&word, __ATOMIC_RELAXED) & (countBias | weakMask)) == countBias)) return false;
  return __atomic_load_n(&word, __ATOMIC_ACQUIRE) != countOne;
}

/// Clears weak references and cancels pending releases. Stops the program if an owner is left.
ARC_EXPORT void endByValue(const Object *object) noexcept;

/// A release that ThreadSanitizer sees, even when it is made by the uninstrumented library.
ARC_EXPORT void releaseVisibly(const Object *object) noexcept;

inline bool singleThreaded() noexcept {
#if __has_include(<sys/single_threaded.h>)
  return __libc_single_threaded;
#else
  return false;
#endif
}

} // namespace detail

/// The base of every managed class. An object starts at +1.
class ARC_EXPORT Object {
public:
  Object() = default;
  Object(const Object &) = default;
  Object &operator=(const Object &) = default;

  virtual ~Object() {
    if (ARC_UNLIKELY(detail::hasLooseEnds(arcHeader_.word))) detail::endByValue(this);
    ARC_CHECK(destructed(this));
  }

  Object *init() noexcept { return this; }

  /// What a collection keeps when it copies this object, at +1. By default, the object itself.
  virtual Object *copyForCollection();

  /// How a Dictionary compares keys. By default, by identity.
  virtual std::size_t hashAsKey() const;
  virtual bool equalsAsKey(const Object *other) const;

#ifdef ARC_OBJECT_ALLOCATES
  [[gnu::always_inline]] static void *operator new(std::size_t size) { return detail::allocateObject(size); }
  [[gnu::always_inline]] static void operator delete(void *memory, std::size_t size) noexcept {
    detail::freeObject(memory, size);
  }

  // Those two would hide the other standard forms.
  [[gnu::always_inline]] static void *operator new(std::size_t, void *place) noexcept { return place; }
  [[gnu::always_inline]] static void operator delete(void *, void *) noexcept {}
  [[gnu::always_inline]] static void *operator new(std::size_t size, const std::nothrow_t &tag) noexcept {
    return ::operator new(size, tag);
  }
  [[gnu::always_inline]] static void operator delete(void *memory, const std::nothrow_t &) noexcept {
    ::operator delete(memory);
  }
#ifdef __cpp_aligned_new
  [[gnu::always_inline]] static void *operator new(std::size_t size, std::align_val_t alignment) {
    return ::operator new(size, alignment);
  }
  [[gnu::always_inline]] static void operator delete(void *memory, std::align_val_t alignment) noexcept {
    ::operator delete(memory, alignment);
  }
  [[gnu::always_inline]] static void *operator new(std::size_t size, std::align_val_t alignment,
                                                   const std::nothrow_t &tag) noexcept {
    return ::operator new(size, alignment, tag);
  }
  [[gnu::always_inline]] static void operator delete(void *memory, std::align_val_t alignment,
                                                     const std::nothrow_t &) noexcept {
    ::operator delete(memory, alignment);
  }
#endif
#endif

private:
  friend detail::Access;
  detail::Header arcHeader_;
};

namespace detail {

struct Access {
  static constexpr Word &word(const Object *object) noexcept { return object->arcHeader_.word; }
};

inline Word loadWord(const Object *object) noexcept { return __atomic_load_n(&Access::word(object), __ATOMIC_RELAXED); }

inline void retain(const Object *object) noexcept {
  if (!object) return;
  ARC_CHECK(before(checked::Operation::retain, object));
  Word &word = Access::word(object);
  if (ARC_LIKELY(singleThreaded())) {
    if (ARC_LIKELY(!isSaturated(word))) word += countOne;
  } else if (ARC_UNLIKELY(isSaturated(__atomic_fetch_add(&word, countOne, __ATOMIC_RELAXED)))) {
    __atomic_fetch_sub(&word, countOne, __ATOMIC_RELAXED);
  }
}

/// The first half of a release. Returns the header as it was.
inline Word decrement(const Object *object) noexcept {
  ARC_CHECK(before(checked::Operation::release, object));
  Word &word = Access::word(object);
  Word before;
  if (ARC_LIKELY(singleThreaded())) {
    before = word;
    word = before - countOne;
  } else {
    // The only owner of an object without weak references has nobody to race with.
    before = __atomic_load_n(&word, __ATOMIC_ACQUIRE);
    if ((before & ~kindMask) != countOne) before = __atomic_fetch_sub(&word, countOne, __ATOMIC_ACQ_REL);
  }
  return before;
}

/// Also true of a saturated count, which finishRelease tells apart.
constexpr bool wasLast(Word before) noexcept {
  return static_cast<long long>(before) < static_cast<long long>(2 * countOne);
}

/// The common case of finishRelease. Each program and library has a copy, which saves a call through the PLT.
[[gnu::noinline, gnu::visibility("hidden")]] inline void finishReleaseLocally(const Object *object,
                                                                              Word before) noexcept {
#if !defined(ARC_CHECKED) && !defined(ARC_SOURCE_VIEW)
  if (ARC_LIKELY((before & ~heapBlockKind) == countOne && destructionDepth < uncheckedDepth)) {
    __atomic_store_n(&Access::word(object), before - countOne + countBias + dyingBit, __ATOMIC_RELAXED);
    ++destructionDepth;
    delete object;
    --destructionDepth;
    return;
  }
#endif
  finishRelease(object, before);
}

inline void release(const Object *object) noexcept {
  if (!object) return;
  if (const Word before = decrement(object); wasLast(before)) finishReleaseLocally(object, before);
}

/// Retains an object that another thread may be releasing for the last time.
inline bool tryRetain(const Object *object) noexcept {
  Word word = loadWord(object);
  do {
    // One comparison finds both a count of zero and a saturated one.
    if (ARC_UNLIKELY(static_cast<long long>(word) < static_cast<long long>(countOne) || (word & dyingBit)))
      return isSaturated(word) && !(word & dyingBit);
  } while (!__atomic_compare_exchange_n(&Access::word(object), &word, word + countOne, true, __ATOMIC_ACQUIRE,
                                        __ATOMIC_RELAXED));
  return true;
}

/// Retains anything but a stack block, which it copies to the heap.
inline Object *retainOrCopy(Object *object) noexcept {
  if (object && (loadWord(object) & kindMask) == stackBlockKind) {
    ARC_CHECK(before(checked::Operation::copyBlock, object));
    return object->copyForCollection();
  }
  retain(object);
  return object;
}

} // namespace detail
} // namespace arc
