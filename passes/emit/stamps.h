// A rewritten file that keeps its `#include` lines must not be compiled against the original headers, which count
// nothing. So each rewritten header defines a macro, and each source tests for those of its headers.
#pragma once

#include "model/result.h"

namespace arc::rewriter {

/// The output of `file`, with a header's macro or a source's tests.
std::string stampedOutput(const Result &result, FileIndex file, bool lineDirectives);

} // namespace arc::rewriter
