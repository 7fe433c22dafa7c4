// The rewriter as one function, from a job to plain data.
#pragma once

#include "migration/survey.h"
#include "model/options.h"
#include "model/preamble-cache.h"
#include "model/result.h"

#include <functional>

namespace arc::rewriter {

/// Parses, checks and rewrites one translation unit. It writes no file and may run on several threads at once.
/// With a cache, only what concerns the main file is in the result: the headers at its top are parsed once, and are
/// neither checked nor rewritten.
Result rewrite(const Job &job, PreambleCache *cache = nullptr);

/// Checks the output that `rewrite` gave for the job against its input, and returns the errors. It finds none in a
/// result that has no summary. It may run on several threads at once.
std::vector<Diagnostic> verify(const Job &job, const Result &result);

/// Reads a file for arc-migrate. `mayChange` says which of the files that are no system headers are the user's.
Result survey(const Job &job, const std::function<bool(const std::string &)> &mayChange, migration::Survey &found);

} // namespace arc::rewriter
