// Splits the arguments of arc-c++ into its own, the rewriter's and the compiler's.
#pragma once

#include <llvm/Support/Error.h>

namespace arc::rewriter {

struct Invocation {
  std::vector<std::string> compiler; ///< With any launcher, such as ccache, before it, and without its flags.
  std::vector<std::string> compilerArguments;
  size_t leadingCount = 0; ///< How many of those arguments came with the compiler's command.
  std::vector<std::string> rewriterArguments;
  bool isChecked = false;
  bool isLaunched = false; ///< The compiler came from the command line.
};

/// `compiler` is the command to use unless `--arc-launch` gives one.
llvm::Expected<Invocation> splitArguments(llvm::ArrayRef<const char *> arguments, llvm::StringRef compiler);

} // namespace arc::rewriter
