// RUN: %behaves
// A header's templates serve managed and unmanaged types, whichever a file uses.
#include "Inputs/generic.h"

#include "Inputs/uses.h"
