// The folder in which rewritten files wait for the compiler.
#pragma once

#include "support/compiler-command.h"

#include <llvm/Support/Error.h>

namespace arc::rewriter {

/// Made when first needed, and removed with its files.
class Staging {
public:
  /// When one object file is made, the folder is named after it: the same each time, so that ccache hits.
  explicit Staging(const CompilerCommand &command);
  Staging(const Staging &) = delete;
  Staging &operator=(const Staging &) = delete;
  ~Staging();

  /// Returns the new file's path. It is alone in its folder, and keeps `name`, from which compilers derive others.
  llvm::Expected<std::string> add(llvm::StringRef name, llvm::StringRef text);

private:
  std::string folder;
  unsigned fileCount = 0;
};

} // namespace arc::rewriter
