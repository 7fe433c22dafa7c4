// Makes a dependency file speak of the original files.
#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/StringRef.h>

#include <string>
#include <vector>

namespace arc::rewriter {

using OriginalsOf = llvm::function_ref<std::vector<std::string>(const std::string &)>;

/// Replaces each prerequisite in the rules that a compiler wrote by what `originalsOf` gives for it, and adds `more`.
std::string restoreDependencies(llvm::StringRef rules, bool hasPhonyTargets, OriginalsOf originalsOf,
                                llvm::ArrayRef<std::string> more = {});

} // namespace arc::rewriter
