// For a range-for in a template, whose variable must own an element that the range gives weak, plain or at +0.
#pragma once

#include <arc/detail/generic.h>

#define ARC_OWNED_ELEMENTS(...) ARC_APPLY(OwnElements, __VA_ARGS__)

namespace arc::generic {

template <class T, std::size_t size> T *firstOf(T (&array)[size], int) { return array; }
template <class T, std::size_t size> T *pastOf(T (&array)[size], int) { return array + size; }
template <class R> auto firstOf(R &range, int) -> decltype(range.begin()) { return range.begin(); }
template <class R> auto pastOf(R &range, int) -> decltype(range.end()) { return range.end(); }
template <class R> auto firstOf(R &range, long) -> decltype(begin(range)) { return begin(range); }
template <class R> auto pastOf(R &range, long) -> decltype(end(range)) { return end(range); }

template <class Iterator> struct OwningIterator {
  Iterator at;

  auto operator*() { return ARC_OWN(ARC_CLAIM(*at)); }
  void operator++() { ++at; }
  template <class End> bool operator!=(End &&past) { return at != past; }
};

/// Range is a reference, or the temporary itself.
template <class Range> struct OwnedElements {
  Range range;

  auto begin() { return OwningIterator<decltype(generic::firstOf(range, 0))>{generic::firstOf(range, 0)}; }
  auto end() { return generic::pastOf(range, 0); }
};

struct OwnElements {
  template <class R, class Element = decltype(*generic::firstOf(detail::make<R &>(), 0)),
            If<isManagedOrSlot<Element> && !detail::isStrong<Element>> = 0>
  OwnedElements<R> operator,(R &&range) const {
    return {static_cast<R &&>(range)};
  }
};

} // namespace arc::generic
