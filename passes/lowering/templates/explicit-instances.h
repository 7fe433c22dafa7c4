// Explicit instantiations of functions. Clang keeps nothing of how they are written, so they are written anew.
#pragma once

#include "lowering/context.h"

namespace arc::rewriter {

void lowerExplicitInstances(Context &cx);

} // namespace arc::rewriter
