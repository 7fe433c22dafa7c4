// What a person would call a value.
#pragma once

#include "lowering/context.h"

namespace arc::rewriter {

/// It may be in use, but is no keyword.
std::string nameFor(const Context &cx, const Nameable &nameable);

} // namespace arc::rewriter
