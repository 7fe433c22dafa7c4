// A constructor's member initialisers, which run before its body holds its parameters.
#pragma once

#include "lowering/context.h"

namespace arc::rewriter {

/// Returns whether the strong parameters were offered to the body, which must then claim them.
bool lowerMemberInitializers(Context &cx, const clang::CXXConstructorDecl *constructor);

/// Whether a parameter is among those, unless it is consumed.
bool needsEarlyHold(Context &cx, const clang::ParmVarDecl *parameter);

} // namespace arc::rewriter
