// RUN: %behaves
// A thrown object passes every kind of owner. The sjlj model prints the same.
#include "Inputs/unwinding.h"
