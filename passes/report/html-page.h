// The page of `--html`.
#pragma once

#include "model/result.h"

#include <span>

namespace arc::rewriter {

/// Original and rewritten code side by side, in one page that loads nothing else.
std::string htmlPage(std::span<const Result> results);

} // namespace arc::rewriter
