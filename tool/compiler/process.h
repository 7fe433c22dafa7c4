// Runs the real compiler.
#pragma once

#include "compiler/staging.h"

namespace arc::rewriter {

struct Process {
  std::vector<std::string> words;
  size_t compilerWordCount = 1;
  bool isLaunched = false;
  std::optional<std::string> input, output, errors; ///< Files in place of the standard streams.

  /// Returns the exit status. Arguments that are too long for the system go into a staged response file.
  llvm::Expected<int> run(Staging &staging) const;
};

} // namespace arc::rewriter
