// Checks one function's operations against its paths.
#pragma once

#include "verify/balance/paths.h"

namespace arc::rewriter {

/// The first owner that is not given up exactly once, and in order, on some way out.
std::optional<Diagnostic> findImbalance(const Unit &unit, const Holdings &holdings, const Regions &regions,
                                        const Paths &paths);

} // namespace arc::rewriter
