// A forwarded pack of which one element must be a slot and another a plain pointer. It is passed element by element.
#pragma once

#include "lowering/context.h"

namespace arc::rewriter {

/// Whether the argument is such a pack, and all instances agree on its size and on each element's form.
bool isSplit(const Context &cx, const clang::Expr *argument);

/// For an argument that has been lowered to slots. Does nothing unless it `isSplit`.
void splitMixedPack(Context &cx, const clang::Expr *argument);

} // namespace arc::rewriter
