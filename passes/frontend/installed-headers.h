// Dialect headers that are reached as system headers, as those of an installed library are.
#pragma once

#include "model/source.h"

#include <llvm/Support/VirtualFileSystem.h>

#include <map>
#include <set>

namespace arc::rewriter {

using FileKey = llvm::sys::fs::UniqueID;
using FileKinds = std::map<FileKey, FileKind>;

/// Which file includes which.
struct IncludeGraph {
  void add(FileKey included, llvm::StringRef name, FileKey includer);
  /// The files, and all that include one of them through files that `passes` accepts.
  std::set<FileKey> withIncluders(std::vector<FileKey> pending, llvm::function_ref<bool(FileKey)> passes) const;

  std::multimap<FileKey, FileKey> includers;
  std::map<FileKey, std::string> names;
  std::vector<FileKey> shimHeaders; ///< `<arc/arc.h>`, under any name.
};

/// The system headers that must be read as the user's own, apart from the `known` ones: those that include
/// `<arc/arc.h>`, directly or through each other, unless they count by hand or are rewritten already.
FileKinds findInstalledHeaders(const IncludeGraph &graph, const FileKinds &known, llvm::vfs::FileSystem &files);

} // namespace arc::rewriter
