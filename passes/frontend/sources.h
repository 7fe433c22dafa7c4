// The user's files and their tokens, and the way from Clang's locations to them.
#pragma once

#include "frontend/clang-ast.h"
#include "frontend/installed-headers.h"
#include "model/tokens.h"

namespace arc::rewriter {

class Sources {
public:
  Sources(clang::SourceManager &manager, const clang::LangOptions &language, llvm::vfs::FileSystem &savedFiles)
      : manager(manager), language(language), savedFiles(savedFiles) {}

  /// How the file is treated in which `location` is expanded.
  FileKind kindOf(clang::SourceLocation location) const;
  FileKey keyOf(clang::SourceLocation location) const;
  /// In the main file, unless that is a header, which must come out as it does when it is included.
  bool isInMainFile(clang::SourceLocation location) const;

  /// The bytes of a range of tokens: where it is written, else the macro use that it comes from.
  Range rangeOf(clang::SourceRange range);
  /// Like `rangeOf`, but invalid unless the range is written out in one piece, as a fix needs.
  Range writtenRangeOf(clang::SourceRange range);
  std::string_view textOf(Range range) const;

  /// Only rewritten files have tokens.
  std::optional<TokenIndex> tokenAt(clang::SourceLocation location) const;

  /// Ask these, and not the AST's table, which knows too little and too much when headers are precompiled.
  bool isSpelledAnywhere(llvm::StringRef name, const clang::ASTContext &ast) const;
  bool hasNamedMacro(llvm::StringRef name, const clang::ASTContext &ast) const;

  /// The file's entry, which is made on first use.
  FileIndex indexOf(clang::FileID id);

  clang::SourceManager &manager;
  const clang::LangOptions &language;
  std::vector<SourceFile> files;
  TokenStream tokens;
  llvm::DenseMap<clang::SourceLocation, TokenIndex> tokenIndices;
  /// By file rather than by inclusion, so that it holds for a precompiled preamble too. Absent means `System`.
  std::map<llvm::sys::fs::UniqueID, FileKind> kinds;
  IncludeGraph includes;
  bool isParsing = false; ///< Then a later word may still decide a file's kind.
  const llvm::StringMap<bool> *surveyedIdentifiers = nullptr;

private:
  llvm::vfs::FileSystem &savedFiles;
  llvm::DenseMap<clang::FileID, FileIndex> indices;
};

} // namespace arc::rewriter
