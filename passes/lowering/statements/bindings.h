// Structured bindings whose `get` returns an object at +0, by a call that is not written.
#pragma once

#include "lowering/statements/declarations.h"

namespace arc::rewriter {

void holdBindings(Context &cx, const clang::DecompositionDecl *decomposed, const Declared &declared);

} // namespace arc::rewriter
