// Files that cannot be input, whatever their C++ says.
#pragma once

#include "model/options.h"
#include "model/source.h"

#include <llvm/Support/Error.h>

namespace arc::rewriter {

/// Where the line that the rewriter adds to its output stands, if the text has it.
std::optional<unsigned> findRewrittenMark(llvm::StringRef text);

/// The flags that say what the first lines of the job's output say. A forced include comes before those lines.
std::vector<std::string> flagsForForcedIncludes(const Job &job);

/// Fails for text in a wide encoding.
llvm::Error checkEncoding(const std::string &name, llvm::StringRef text);

/// Fails for a file that cannot be read or is in a wide encoding. What can be read only once, such as `-` or a pipe,
/// is kept in the job's unsaved files.
llvm::Expected<SourceFile> loadInput(Job &job);

} // namespace arc::rewriter
