// The directives at the top of a file, precompiled, so that an editor's next parse starts after them.
#pragma once

#include "frontend/recorder.h"
#include "model/options.h"

#include <clang/Frontend/PrecompiledPreamble.h>

namespace arc::rewriter {

class Preamble {
public:
  /// What one parse reads.
  struct Input {
    const Job &job;
    const clang::CompilerInvocation &invocation;
    llvm::IntrusiveRefCntPtr<llvm::vfs::FileSystem> savedFiles;
    const llvm::MemoryBuffer &mainText; ///< Respelled.
  };

  /// Null if the file has no preamble, or one with errors. A whole parse then reports them.
  static std::shared_ptr<const Preamble> build(const Input &input, FileKinds installed = {});

  /// Whether building it again would give the same.
  bool isValidFor(const Input &input) const;

  Preamble(clang::PrecompiledPreamble compiled, Recorder::Memory memory, Job job)
      : compiled(std::move(compiled)), memory(std::move(memory)), job(std::move(job)) {}

  clang::PrecompiledPreamble compiled;
  Recorder::Memory memory;

private:
  Job job;
};

} // namespace arc::rewriter
