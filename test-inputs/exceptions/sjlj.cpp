// RUN: %behaves --exceptions=sjlj -- -fno-exceptions -O2
// The sjlj model prints what the default one does.
// RUN: cmp %root/expected/exceptions/zero-cost.out %root/expected/exceptions/sjlj.out
#include "Inputs/unwinding.h"
