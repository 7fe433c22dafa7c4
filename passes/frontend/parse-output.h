// Runs Clang on rewritten text, as the plain C++ that the compiler will see.
#pragma once

#include "frontend/clang-ast.h"
#include "model/options.h"

namespace arc::rewriter {

/// One of Clang's errors, or a note of one. The place is where the text is expanded, whatever `#line` says.
struct OutputMessage {
  std::string path;    ///< The real path. Empty if it has no place.
  unsigned offset = 0; ///< In the replacement text, if the file has one.
  std::string text;
  bool isInSystemHeader = false;
};

struct OutputError : OutputMessage {
  std::vector<OutputMessage> notes;
};

/// Parses the job's file with `replacements`, from absolute path to text, in place of those files by whatever name
/// they are reached. `SourceFile::path` serves as a key, for standard input too.
///
/// Returns Clang's errors. If there are none, calls `use` once while the AST lives. System headers may be
/// precompiled, so walk the translation unit's `noload_decls()` and `instancesOfPrecompiled`: `decls()` would load them
/// all. Deep input needs a deep stack, which is for the caller to provide.
std::vector<OutputError> parseOutput(const Job &job, const std::map<std::string, std::string> &replacements,
                                     llvm::function_ref<void(clang::ASTContext &)> use);

/// The real path of a file in such a parse, or nothing for Clang's own buffers.
std::string realPathOf(clang::FileID file, const clang::SourceManager &manager);

} // namespace arc::rewriter
