// Runs Clang on one file of dialect code.
#pragma once

#include "frontend/sources.h"
#include "model/options.h"
#include "model/preamble-cache.h"
#include "model/result.h"

namespace arc::rewriter {

using UseAst = llvm::function_ref<void(clang::ASTContext &, Sources &)>;

/// Fills in the result's files and Clang's errors. If there are none, calls `use` while the AST lives.
/// With a cache, the headers at the top of the file have no tokens and none of `Unit::userDeclarations`.
void parse(const Job &job, PreambleCache *cache, Result &result, UseAst use);

} // namespace arc::rewriter
