// Managed objects, in the dialect and in Objective-C++.
//
// An Objective-C object cannot be a C++ class, so there a managed class `Item` is an empty interface, and its members
// live in a C++ `ItemBody` that the object owns.
#pragma once

#include "trace.h"

#ifdef __OBJC__

#define ARC_RETURNS_RETAINED __attribute__((ns_returns_retained))
#define ARC_RETURNS_NOT_RETAINED __attribute__((ns_returns_not_retained))
#define ARC_CONSUMED __attribute__((ns_consumed))
#define ARC_NOESCAPE __attribute__((noescape))
#define __autoreleasepool @autoreleasepool

// clang-format off
@interface Probe @end
@interface Delegate @end
@interface Item : Delegate @end
@interface Leaf : Item @end
@interface Facet @end
@interface Kind @end
@interface KindA : Kind @end
@interface KindAA : KindA @end
@interface KindAAA : KindAA @end
@interface KindAB : KindA @end
@interface KindB : Kind @end
@interface KindBA : KindB @end

extern "C" ARC_RETURNS_RETAINED id newObject(Named *body) noexcept;
extern "C" Named *bodyOf(id object) noexcept;
extern "C" id byHand(int site) noexcept;
// clang-format on

struct Body : Named {
  using Named::Named;
  id __unsafe_unretained self;
};

struct FacetBody {
  virtual id facet() noexcept = 0;
};

template <class Class> ARC_RETURNS_RETAINED Class *wrap(Body *body) noexcept {
  id object = newObject(body);
  body->self = object;
  return object;
}

template <class B> B *body(id __unsafe_unretained object) noexcept { return dynamic_cast<B *>(bodyOf(object)); }

template <class B> void *downcast(id __unsafe_unretained object) noexcept {
  return body<B>(object) ? (__bridge void *)object : nullptr;
}

ARC_RETURNS_RETAINED inline id make(int site) noexcept { return newObject(new Named(site)); }

#else

#include "manual.h"

#include <arc/arc.h>

using arc::id;

/// An interface, for a class to have beside its base.
struct Facet : virtual arc::Object {
  virtual id facet() noexcept = 0;
};

ARC_RETURNS_RETAINED inline id make(int site) noexcept { return new Probe(site); }

#endif
