// ARC for every class that derives from OpenSceneGraph's osg::Referenced.
#pragma once

#include <arc/profile.h>
#include <osg/Observer>
#include <osg/ref_ptr>

namespace arc::detail {

/// As in osg::observer_ptr, the word holds the object's set of observers, which outlives it.
struct OsgWatcher {
  static void store(void *word, osg::Referenced *object) {
    osg::ObserverSet *const set = object ? object->getOrCreateObserverSet() : nullptr, *const old = setIn(word);
    if (set) set->ref();
    __builtin_memcpy(word, static_cast<const void *>(&set), sizeof(void *));
    if (old) old->unref();
  }

  static osg::Referenced *loadRetained(void *word) { return setIn(word) ? setIn(word)->addRefLock() : nullptr; }

  static osg::ObserverSet *setIn(const void *word) {
    osg::ObserverSet *set;
    __builtin_memcpy(static_cast<void *>(&set), word, sizeof(void *));
    return set;
  }
};

/// `referenceCount` costs a full fence. None is needed to tell whether an object that is in use has an owner.
struct OsgCount : osg::Referenced {
  static unsigned of(const osg::Referenced *object) {
    static_assert(sizeof(_refCount) == sizeof(unsigned));
    return __atomic_load_n(
        reinterpret_cast<unsigned *>(&(const_cast<osg::Referenced *>(object)->*&OsgCount::_refCount)),
        __ATOMIC_RELAXED);
  }
};

} // namespace arc::detail

ARC_COUNTED_BY_METHODS(osg::Referenced, ref, unref);
ARC_STARTS_AT_ZERO(osg::Referenced);
ARC_PROFILE_SPARING(osg::Referenced, arc::detail::OsgCount::of(arcObject), unref_nodelete);
ARC_WATCHED_BY(osg::Referenced, arc::detail::OsgWatcher);

// clang-format off
// A new object has no owner yet, so it is retained like any other.
ARC_RESULT_BORROWED(osg*::*);
ARC_RESULT_OWNED(osg::ObserverSet::addRefLock);
ARC_RESULT_ADDRESS(osg::ref_ptr::get, osg::ref_ptr::operator->);
// clang-format on
