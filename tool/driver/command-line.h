// What the commands' lines have in common: LLVM's options, then `--` and a compiler's flags.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace arc::rewriter {

/// The LLVM library registers thousands of its own. Call it before a command's options are made.
void removeLibraryOptions();

/// Gives the compiler's flags. On wrong usage it says what is wrong, and gives nothing.
std::optional<std::vector<std::string>> parseCommandLine(const std::string &program, const char *overview,
                                                         std::vector<std::string> arguments);

} // namespace arc::rewriter
