// Turns edits into text.
#pragma once

#include "model/edit.h"
#include "model/options.h"
#include "model/result.h"

namespace arc::rewriter {

/// One output for each file. Records in the plan where each operation landed.
std::vector<Output> render(const std::vector<SourceFile> &files, Draft &draft, const Options &options,
                           std::vector<Diagnostic> &diagnostics);

} // namespace arc::rewriter
