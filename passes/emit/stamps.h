// A rewritten file that keeps its `#include` lines must not be compiled against the original headers, which count
// nothing. So each rewritten header defines a macro, and each source tests for those of its headers.
#pragma once

#include "model/result.h"

namespace arc::rewriter {

/// What to append to the output of `file`. Empty if it needs nothing.
std::string stampsOf(const Result &result, FileIndex file);

} // namespace arc::rewriter
