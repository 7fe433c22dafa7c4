// Clang itself refuses to mix these two, before any check runs.
// RUN: %diagnoses
#include "Inputs/node.h"

void fillWeak(id __weak *out);

void mixed(id __weak *weak, id __unsafe_unretained *raw) {
  id __unsafe_unretained *alias = weak; // expect: arc-ownership-mismatch {__weak}
  fillWeak(raw);                        // expect: arc-ownership-mismatch
}
