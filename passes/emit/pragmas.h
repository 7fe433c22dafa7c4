// Pragmas that govern the next statement, and so must stay with it when text is written around it.
#pragma once

#include "model/diagnostic.h"
#include "model/edit.h"

#include <llvm/ADT/StringRef.h>

namespace arc::rewriter {

struct StatementPragmas {
  enum class Subject { Nothing, Loop, Statement };

  Subject subject = Subject::Nothing;
  llvm::StringRef text; ///< With any conditionals around them.
};

/// The pragmas at the end of the gap before the token `next`.
StatementPragmas pragmasAtEndOf(llvm::StringRef gap, std::string_view next);

/// Refuses OpenMP's copies of owning variables, which nothing would count.
void checkOpenMp(const std::vector<SourceFile> &files, const Draft &draft, std::vector<Diagnostic> &diagnostics);

} // namespace arc::rewriter
