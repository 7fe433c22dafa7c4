// Checks the output against the input: it must compile, mean the same, and own the same.
#pragma once

#include "model/edit.h"
#include "model/result.h"
#include "semantics/unit.h"

namespace arc::rewriter {

/// What `checkOutput` needs of the input's AST. Null if there is nothing to check.
std::shared_ptr<const InputSummary> summarizeInput(const Unit &unit, const Draft &draft);

/// Parses the result's outputs. The result must have a summary. Deep input needs a deep stack.
std::vector<Diagnostic> checkOutput(const Job &job, const Result &result);

} // namespace arc::rewriter
