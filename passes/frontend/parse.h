// Runs Clang on one file of dialect code.
#pragma once

#include "frontend/installed-headers.h"
#include "frontend/sources.h"
#include "model/options.h"
#include "model/preamble-cache.h"
#include "model/result.h"

namespace arc::rewriter {

using UseAst = llvm::function_ref<void(clang::ASTContext &, Sources &)>;
/// Asked while the file is parsed, when each of the user's files still counts as dialect code.
using OwnsObjects = llvm::function_ref<bool(const Sources &, clang::QualType)>;
using FindSystemUsers = llvm::function_ref<std::set<FileKey>(const clang::ASTContext &, const Sources &)>;

/// What the front end needs to know from the layers above it.
struct Questions {
  OwnsObjects ownsObjects;
  FindSystemUsers findSystemUsers = nullptr;
};

/// Fills in the result's files and Clang's errors. If there are none, calls `use` while the AST lives.
/// With a cache, the headers at the top of the file have no tokens and none of `Unit::userDeclarations`.
void parse(const Job &job, PreambleCache *cache, Result &result, Questions questions, UseAst use);

} // namespace arc::rewriter
