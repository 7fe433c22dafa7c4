// The text of `--dump-tables`.
#pragma once

#include "model/result.h"

#include <span>

namespace arc::rewriter {

/// Each function's slots and exception table, in the manner of `javap -v`. Places are `line:column`.
std::string dumpTables(std::span<const Result> results);

} // namespace arc::rewriter
