// Wherever the compiler writes dependencies, they end up there with the originals' names.
#pragma once

#include "compiler/dependency-file.h"
#include "compiler/process.h"

#include <set>

namespace arc::rewriter {

class DependencyOutput {
public:
  explicit DependencyOutput(const CompilerCommand &command) : command(command) {}

  /// Before the compiler runs. Rules for a stream, or for a file that is added to, go to a staged file first.
  llvm::Error intercept(Process &process, Staging &staging);
  /// `inlinedHeaders` are those that the compiler has seen only as part of a staged file.
  llvm::Error restore(OriginalsOf originalsOf, llvm::ArrayRef<std::string> inlinedHeaders) const;

private:
  std::set<std::string> filesWritten() const;

  const CompilerCommand &command;
  std::string intercepted, destination;
  bool leavesOutSource = false;
};

} // namespace arc::rewriter
