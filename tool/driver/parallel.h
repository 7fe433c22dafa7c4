// Work on many files at once, with its progress shown.
#pragma once

#include "support/task.h"

#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/ADT/StringRef.h>

#include <span>

namespace arc::rewriter {

struct Pace {
  unsigned jobCount = 0; ///< Zero for one on each core.
  /// What is being done, if that is to be said now and then even in a log.
  llvm::StringRef activity = {};
};

/// Calls `work` with each job's index on some thread, and then `useInOrder` on this one.
void forEachJob(std::span<const Task> jobs, Pace pace, llvm::function_ref<void(size_t)> work,
                llvm::function_ref<void(size_t)> useInOrder);

} // namespace arc::rewriter
