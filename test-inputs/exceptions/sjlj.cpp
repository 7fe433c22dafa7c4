// RUN: %behaves --exceptions=sjlj -- -fno-exceptions -O2
// RUN: diff %root/expected/exceptions/zero-cost.out %root/expected/exceptions/sjlj.out
#include "Inputs/unwinding.h"
