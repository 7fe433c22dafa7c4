// Notices that files have changed on disk, which not every editor reports, and none outside its workspace.
#pragma once

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/Chrono.h>

#include <map>
#include <optional>
#include <string>

namespace arc::rewriter::lsp {

class DiskStamps {
public:
  /// For a file that was read at some time since `start`.
  void add(const std::string &path, llvm::sys::TimePoint<> start);
  bool haveChanged() const;
  auto paths() const { return llvm::make_first_range(stamps); }

private:
  /// The time of the last change, and the size. Nothing if there is no such file.
  using Stamp = std::optional<std::pair<llvm::sys::TimePoint<>, uint64_t>>;
  static Stamp stampOf(const std::string &path);

  std::map<std::string, Stamp> stamps;
  bool changedWhileRead = false;
};

} // namespace arc::rewriter::lsp
