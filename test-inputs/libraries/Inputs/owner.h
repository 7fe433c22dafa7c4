// A managed object that holds one of a library's values. The library's templates never meet the object itself.
#pragma once

#include <arc/arc.h>
#include <cstdio>

template <class Value> struct Owner : arc::Object {
  Value value;
  explicit Owner(const Value &value) : value(value) {}
  ~Owner() override { std::puts("dealloc"); }
};
