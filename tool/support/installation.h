// Where the runtime shim is. A build tree is laid out like an installed one, so both are found from the executable.
#pragma once

#include "model/options.h"

#include <string>
#include <vector>

namespace arc::rewriter {

std::string executablePath();
/// For `Job::shimIncludeDirectory`. Empty if compilers search there anyway.
std::string shimIncludeDirectory();
std::string shimLibraryDirectory();
/// From `ARC_CACHE_DIR` and `ARC_CACHE_LOG`.
HeaderCacheSettings headerCacheSettings();
/// The words of `ARC_CXX`, or `c++`.
std::vector<std::string> compilerFromEnvironment();
std::string_view productVersion();

} // namespace arc::rewriter
