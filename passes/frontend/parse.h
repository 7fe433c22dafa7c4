// Runs Clang on one file of dialect code.
#pragma once

#include "frontend/unit.h"
#include "model/preamble-cache.h"
#include "model/result.h"

namespace arc::rewriter {

/// Fills in the result's files and Clang's errors. If there are none, calls `use` while the AST lives.
/// With a cache, the headers at the top of the file have no tokens and none of `Unit::userDeclarations`.
void parse(const Job &job, PreambleCache *cache, Result &result, llvm::function_ref<void(Unit &)> use);

} // namespace arc::rewriter
