// The page of `--html`.
#pragma once

#include "diagnostics/log.h"
#include "model/result.h"

#include <span>

namespace arc::rewriter {

/// Original and rewritten code side by side, in one page that loads nothing else.
std::string htmlPage(std::span<const Result> results, const DiagnosticLog &log);

} // namespace arc::rewriter
