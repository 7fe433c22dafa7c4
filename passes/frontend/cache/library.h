// The common standard headers and the shim's, precompiled together, with a table of where each declaration came from.
#pragma once

#include "frontend/syntax.h"

#include <llvm/Support/MemoryBuffer.h>

#include <set>

namespace arc::rewriter {

/// All that a library is made from, but for the headers themselves.
class LibraryRecipe {
public:
  LibraryRecipe(const Job &job, const clang::CompilerInvocation &invocation, Syntax syntax);

  /// Differs wherever the recipes or the programs that follow them do.
  uint64_t key() const;
  /// The bytes for `Library::read`. Nothing if the headers do not compile.
  std::optional<std::string> build(FileSystemRef files) const;

private:
  clang::CompilerInvocation invocation;
  Syntax syntax;
  std::string text;
};

class Library {
public:
  /// A declaration at namespace scope.
  struct Declaration {
    uint32_t id;     ///< Its index in the precompiled header.
    uint32_t entity; ///< Shared with its redeclarations, and less than the number of declarations.
    uint32_t piece;  ///< An index into `pieces`.
  };

  /// Nothing if the bytes are damaged, or if a header has changed since they were made.
  static std::optional<Library> read(std::unique_ptr<llvm::MemoryBuffer> bytes, llvm::vfs::FileSystem &files);
  static std::string write(llvm::ArrayRef<uint64_t> pieces, llvm::ArrayRef<Declaration> declarations,
                           llvm::ArrayRef<std::string> headers, llvm::StringRef precompiled,
                           llvm::vfs::FileSystem &files);

  std::optional<uint32_t> pieceWith(uint64_t hash) const;
  /// Null unless `decl` was read from the precompiled header and has an entry.
  const Declaration *find(const clang::Decl *decl) const;

  llvm::ArrayRef<uint64_t> pieces;          ///< Their hashes, sorted.
  llvm::ArrayRef<Declaration> declarations; ///< Sorted by `id`.
  std::set<llvm::sys::fs::UniqueID> headers;
  llvm::StringRef precompiled;

private:
  std::unique_ptr<llvm::MemoryBuffer> bytes;
};

} // namespace arc::rewriter
