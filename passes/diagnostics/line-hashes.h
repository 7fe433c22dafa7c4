#pragma once

#include <string>
#include <vector>

namespace arc::rewriter {

/// For each line, SARIF's `primaryLocationLineHash`, by which code scanning knows an alert again after its line has
/// moved. It is a hash of the next 100 characters that are not blanks, and how often that hash has occurred.
std::vector<std::string> lineHashes(const std::string &text);

} // namespace arc::rewriter
