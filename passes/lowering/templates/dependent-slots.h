// Which of the shim's templates go around a dependent type.
#pragma once

#include "lowering/types/wrappers.h"

namespace arc::rewriter {

Wrappers wrappersForDependent(Context &cx, clang::TypeLoc written, Role role, Ownership ownership);

} // namespace arc::rewriter
