// Diagnostics as Clang prints them.
#pragma once

#include "model/diagnostic.h"

#include <llvm/Support/raw_ostream.h>

namespace arc::rewriter {

/// Prints the message, source line, caret, notes and fixes, in colour if the stream has colours enabled.
/// `program` stands in for the place of a diagnostic that has none.
void printDiagnostic(const Diagnostic &diagnostic, std::span<const SourceFile> files, std::string_view program,
                     llvm::raw_ostream &stream);

} // namespace arc::rewriter
