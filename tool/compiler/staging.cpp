#include "compiler/staging.h"

#include "support/files.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/Signals.h>

namespace fs = llvm::sys::fs;

namespace arc::rewriter {

Staging::Staging(const CompilerCommand &command) {
  if (!command.makesObjects || command.sources.size() != 1) return;
  std::string object = command.output.value_or(llvm::sys::path::stem(command.sources.front().value).str() + ".o");
  bool isOrdinary = !object.starts_with('-') && !object.starts_with("/dev/") && object.find('=') == std::string::npos;
  if (isOrdinary && fs::is_directory(llvm::sys::path::parent_path(absolutePath(object))))
    folder = object + ".arc-staging";
}

Staging::~Staging() {
  if (fileCount > 0) std::ignore = fs::remove_directories(folder);
}

llvm::Expected<std::string> Staging::add(llvm::StringRef name, llvm::StringRef text) {
  if (folder.empty()) {
    llvm::SmallString<128> unique;
    if (std::error_code error = fs::createUniqueDirectory("arc-c++", unique))
      return llvm::createStringError("cannot make a temporary folder: " + error.message());
    folder = unique.str();
  }
  std::string path = (folder + "/" + llvm::Twine(fileCount++) + "/" + llvm::sys::path::filename(name)).str();
  llvm::sys::RemoveFileOnSignal(path);
  if (llvm::Error error = updateFile(path, text)) return error;
  return path;
}

} // namespace arc::rewriter
