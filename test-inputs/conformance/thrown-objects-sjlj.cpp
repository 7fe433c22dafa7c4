// RUN: %behaves --exceptions=sjlj -- -fno-exceptions
// The same program, with setjmp and longjmp in place of C++ exceptions.
#include "thrown-objects.cpp"
