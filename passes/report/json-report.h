// The document of `--report`. docs/report.md has its schema.
#pragma once

#include "diagnostics/log.h"
#include "model/result.h"

namespace arc::rewriter {

std::string jsonReport(std::span<const Result> results, const DiagnosticLog &log);

} // namespace arc::rewriter
