// The text that the check parses, and the way from a place in either program to the input.
#pragma once

#include "model/result.h"
#include "verify/output/meaning.h"

namespace arc::rewriter {

/// One text for each rewritten file, with its offset map.
class RewrittenFiles {
public:
  explicit RewrittenFiles(const Result &result);

  /// The offset in the input for one in the file's text.
  Origin originOf(FileIndex file, unsigned offset) const;

  std::map<std::string, std::string> texts; ///< By real path.

private:
  std::map<FileIndex, std::vector<Segment>> maps;
};

/// The first inclusion of a user's file, or `noFile`.
FileIndex userFileAt(std::span<const SourceFile> files, const std::string &path);

class Origins {
public:
  /// `rewritten` is null for the input.
  Origins(const clang::SourceManager &manager, std::span<const SourceFile> files, const RewrittenFiles *rewritten);

  /// A token of a macro's body stands at the macro's use. Invalid in a system header.
  Origin of(clang::SourceLocation location) const;
  FileKind kindOf(clang::SourceLocation location) const;
  /// Tells places in system headers apart.
  Key keyInLibrary(clang::SourceLocation location) const;

private:
  FileIndex indexOf(clang::FileID id) const;

  const clang::SourceManager &manager;
  std::span<const SourceFile> files;
  const RewrittenFiles *rewritten;
  mutable llvm::DenseMap<clang::FileID, FileIndex> indices;
};

} // namespace arc::rewriter
