#pragma once

struct Slot {
  Node *node; // expect: arc-unsupported {include <arc/arc.h>}
  Node *other;
};
