// RUN: not arc-rewrite --check %s 2>&1 | FileCheck %s
#include <arc/arc.h>

template <class T> struct IsWeak {};
// CHECK: specialised-on-weak.cpp:[[@LINE+1]]:27: error: {{.*}} on an ownership qualifier; {{.*}} [arc-unsupported]
template <class T> struct IsWeak<__weak T> {};
