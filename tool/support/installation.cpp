#include "support/installation.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace arc::rewriter {
namespace {

std::string inPrefix(std::string_view folder) {
  using llvm::sys::path::parent_path;
  return (parent_path(parent_path(executablePath())) + "/" + folder).str();
}

} // namespace

std::string executablePath() { return llvm::sys::fs::getMainExecutable("", reinterpret_cast<void *>(&executablePath)); }

std::string shimIncludeDirectory() {
  // `-isystem /usr/include` would break the standard library's `#include_next`.
  std::string directory = inPrefix("include");
  return directory == "/usr/include" ? "" : directory;
}

std::string shimLibraryDirectory() { return inPrefix("lib"); }

std::string_view productVersion() { return ARC_VERSION; }

} // namespace arc::rewriter
