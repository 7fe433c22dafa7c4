// Preprocesses a file with no cache, at a twentieth of the cost of parsing it. A cached parse is held to this.
#pragma once

#include "frontend/cache/pieces.h"
#include "frontend/syntax.h"

namespace arc::rewriter {

struct Survey {
  using FileKey = llvm::sys::fs::UniqueID;

  struct Inclusion {
    FileKey included, includer;
    std::string name;
  };

  struct FilePiece {
    uint64_t hash;
    unsigned tokenCount;
    FileKey file;
  };

  /// Nothing if the preprocessor finds an error.
  static std::optional<Survey> take(const clang::CompilerInvocation &invocation, Syntax syntax, FileSystemRef files);

  std::vector<FilePiece> pieces;
  uint64_t userDirectives = 0;
  size_t systemTokenCount = 0;
  /// How many pieces come before the first pragma of the user's that may change what declarations mean.
  size_t piecesBeforePragma = SIZE_MAX;
  std::vector<Inclusion> inclusions;
  llvm::StringMap<bool> identifiers; ///< With whether it has named a macro.
};

} // namespace arc::rewriter
