// Jobs from a project's compile_commands.json.
#pragma once

#include "support/precompiled-headers.h"
#include "support/task.h"

#include <llvm/Support/Error.h>

#include <memory>

namespace clang::tooling {
class CompilationDatabase;
} // namespace clang::tooling

namespace arc::rewriter {

/// A job for a file that no database knows. Flags that Clang would refuse are left out.
Task jobWithFlags(std::string file, std::vector<std::string> compilerFlags);

class CompileDatabase {
public:
  /// `path` is the file or its folder.
  static llvm::Expected<CompileDatabase> load(const std::string &path);
  /// The file that `load` reads for `path`.
  static std::string fileAt(const std::string &path);
  /// The file of the nearest one above `file`, in a folder or in that folder's `build`.
  static std::optional<std::string> nearestTo(const std::string &file);

  /// A header, or any other file that is not listed, borrows the flags of the most similar one that is.
  Task jobFor(const std::string &file) const;
  /// One for each different way in which a C++ file is compiled, sorted by file.
  std::vector<Task> allJobs() const;

private:
  std::shared_ptr<clang::tooling::CompilationDatabase> commands;
  PrecompiledOrigins precompiled;
};

} // namespace arc::rewriter
