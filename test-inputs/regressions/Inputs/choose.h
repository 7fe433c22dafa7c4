#pragma once

#include "probe.h"
#include <utility>

template <class T> struct Two {
  T first, second;
  T &pick(bool isFirst) { return isFirst ? first : second; }
  void swapInto(bool isFirst, T other) { std::swap(isFirst ? first : other, second); }
};
