#include "support/installation.h"

#include <llvm/Support/CommandLine.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Process.h>
#include <llvm/Support/StringSaver.h>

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

HeaderCacheSettings headerCacheSettings() {
  using llvm::sys::Process;
  llvm::SmallString<128> directory;
  if (std::optional<std::string> chosen = Process::GetEnv("ARC_CACHE_DIR"))
    directory = *chosen == "off" ? "" : *chosen;
  else if (llvm::sys::path::cache_directory(directory) && llvm::sys::path::is_absolute(directory))
    llvm::sys::path::append(directory, "arc-rewrite");
  else
    directory.clear();
  return {directory.str().str(), Process::GetEnv("ARC_CACHE_LOG") == "1"};
}

std::vector<std::string> compilerFromEnvironment() {
  llvm::BumpPtrAllocator allocator;
  llvm::StringSaver saver(allocator);
  llvm::SmallVector<const char *> words;
  llvm::cl::TokenizeGNUCommandLine(llvm::sys::Process::GetEnv("ARC_CXX").value_or(""), saver, words);
  if (words.empty()) return {"c++"};
  return {words.begin(), words.end()};
}

std::string_view productVersion() { return ARC_VERSION; }

} // namespace arc::rewriter
