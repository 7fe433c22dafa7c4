// A constructor's member initialisers, which run before its body holds its parameters.
#pragma once

#include "lowering/context.h"

namespace arc::rewriter {

/// Returns whether the strong parameters were offered to the body, which must then claim them.
bool lowerMemberInitializers(Context &cx, const clang::CXXConstructorDecl *constructor);

/// Whether a parameter is among those, unless it is consumed.
bool needsEarlyHold(Context &cx, const clang::ParmVarDecl *parameter);

/// Whether an initialiser may release an object before there is a place for a call. The constructor's callers must
/// then hold the arguments.
bool mayDropBeforeHolding(const Context &cx, const clang::CXXConstructorDecl *constructor);

} // namespace arc::rewriter
