#pragma once

template <class T> struct Wrapper {
  T value;
  T get() const { return value; }
};
