// Shows Clang other texts for some files.
#pragma once

#include "frontend/invocation.h"

namespace arc::rewriter {

/// `replacements` goes from absolute path to text, and must outlive the result. It holds by whatever name a file is
/// reached.
FileSystemRef withReplacements(FileSystemRef files, const std::map<std::string, std::string> &replacements);

} // namespace arc::rewriter
