// The source text that is precompiled.
#pragma once

#include "frontend/invocation.h"

namespace arc::rewriter {

std::string libraryText(Syntax syntax, const Options &options);

} // namespace arc::rewriter
