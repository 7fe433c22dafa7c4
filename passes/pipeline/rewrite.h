// The rewriter as one function, from a job to plain data.
#pragma once

#include "model/options.h"
#include "model/preamble-cache.h"
#include "model/result.h"

namespace arc::rewriter {

/// Parses, checks and rewrites one translation unit. It writes no file and may run on several threads at once.
/// With a cache, only what concerns the main file is in the result: the headers at its top are parsed once, and are
/// neither checked nor rewritten.
Result rewrite(const Job &job, PreambleCache *cache = nullptr);

/// Checks the output that `rewrite` gave for the job against its input, and returns the errors. It finds none in a
/// result that has no summary. It may run on several threads at once.
std::vector<Diagnostic> verify(const Job &job, const Result &result);

} // namespace arc::rewriter
