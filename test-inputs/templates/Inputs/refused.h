#pragma once
#include <arc/arc.h>

#include <vector>

template <class T> std::vector<T> counted(T value) { // expect: arc-unsupported {rename an instance}
  static unsigned calls = 0;
  return std::vector<T>(++calls, value);
}
