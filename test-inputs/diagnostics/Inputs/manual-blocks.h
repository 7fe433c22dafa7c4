#pragma once

#include "node.h"

ARC_MANUAL_FILE

inline Action keptByHand, copiedByHand;

inline void keepByHand(Action action) { keptByHand = action; }
inline void copyByHand(Action action) { copiedByHand = Block_copy(action); }

inline Action returnedByHand(int value) {
  return ^{ use(value); }; // expect: arc-stack-block
}
