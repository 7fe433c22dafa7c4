// Runs Clang on one file of dialect code.
#pragma once

#include "frontend/unit.h"
#include "model/result.h"

namespace arc::rewriter {

/// Fills in the result's files and Clang's errors. If there are none, calls `use` while the AST lives.
void parse(const Job &job, Result &result, llvm::function_ref<void(Unit &)> use);

} // namespace arc::rewriter
