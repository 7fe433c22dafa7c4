#include "lsp/disk-stamps.h"

#include <llvm/Support/FileSystem.h>

#include <algorithm>

namespace arc::rewriter::lsp {

DiskStamps::Stamp DiskStamps::stampOf(const std::string &path) {
  llvm::sys::fs::file_status status;
  if (llvm::sys::fs::status(path, status)) return std::nullopt;
  return std::pair(status.getLastModificationTime(), status.getSize());
}

void DiskStamps::add(const std::string &path, llvm::sys::TimePoint<> start) {
  Stamp stamp = stamps[path] = stampOf(path);
  changedWhileRead |= stamp && start <= stamp->first && stamp->first <= std::chrono::system_clock::now();
}

bool DiskStamps::haveChanged() const {
  return changedWhileRead ||
         std::ranges::any_of(stamps, [](const auto &known) { return stampOf(known.first) != known.second; });
}

} // namespace arc::rewriter::lsp
