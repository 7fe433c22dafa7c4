// Clang reads the input, but another compiler, with other macros, may build the output. This makes Clang take that
// compiler's branches, by showing it `#if 1` and `#if 0` in place of the conditions on which the two differ.
#pragma once

#include "model/options.h"
#include "model/result.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace arc::rewriter {

/// Calls `rewrite` once, and again whenever a branch that matters turns out to be the wrong one.
Result withRealBranches(const Job &job, llvm::function_ref<Result(const Job &)> rewrite);

} // namespace arc::rewriter
