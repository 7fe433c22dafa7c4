// Makes a dependency file speak of the original files.
#pragma once

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/StringRef.h>

#include <string>
#include <vector>

namespace arc::rewriter {

/// Replaces each prerequisite in the rule that a compiler wrote by what `originalsOf` gives for it.
std::string restoreDependencies(llvm::StringRef rule, bool hasPhonyTargets,
                                llvm::function_ref<std::vector<std::string>(const std::string &)> originalsOf);

} // namespace arc::rewriter
