// The rewriter as one function, from a job to plain data.
#pragma once

#include "model/options.h"
#include "model/result.h"

namespace arc::rewriter {

/// Parses, checks and rewrites one translation unit. It writes no file and may run on several threads at once.
Result rewrite(const Job &job);

} // namespace arc::rewriter
