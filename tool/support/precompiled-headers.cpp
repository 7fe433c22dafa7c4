#include "support/precompiled-headers.h"

#include "support/files.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>

namespace arc::rewriter {
namespace {

constexpr const char *noteSuffix = ".arc-origin";

bool isNamedAsPrecompiled(llvm::StringRef path) { return path.ends_with(".gch") || path.ends_with(".pch"); }

std::optional<std::string> headerBeside(llvm::StringRef precompiled) {
  std::string header = precompiled.rsplit('.').first.str();
  return isNamedAsPrecompiled(precompiled) && llvm::sys::fs::exists(header) ? std::optional(header) : std::nullopt;
}

std::optional<std::string> originOf(const std::string &precompiled, const PrecompiledOrigins &known) {
  if (auto found = known.find(precompiled); found != known.end()) return found->second;
  auto note = llvm::MemoryBuffer::getFile(precompiled + noteSuffix);
  if (!note || !llvm::sys::fs::exists(precompiled)) return std::nullopt;
  return (*note)->getBuffer().str();
}

} // namespace

llvm::Error noteOriginOfPrecompiled(const CompilerCommand &command) {
  if (!command.precompiles || command.sources.size() != 1 || command.sources.front().value == "-" || !command.output)
    return llvm::Error::success();
  // GCC tries each file in a folder that is named like a precompiled header.
  llvm::StringRef folder = llvm::sys::path::parent_path(*command.output);
  std::string precompiled = isNamedAsPrecompiled(folder) ? folder.str() : *command.output;
  if (!isNamedAsPrecompiled(precompiled) || headerBeside(precompiled)) return llvm::Error::success();
  return updateFile(precompiled + noteSuffix, absolutePath(command.sources.front().value));
}

std::vector<std::string> parserFlagsWithHeaders(const CompilerCommand &command, const std::string &directory,
                                                const PrecompiledOrigins &known) {
  auto headerFor = [&](const std::string &name) {
    for (const std::string &folder : command.searchPath) {
      std::string path = absolutePath(name, absolutePath(folder, directory));
      if (llvm::sys::fs::exists(path)) break;
      for (const char *extension : {".gch", ".pch"})
        if (std::optional<std::string> origin = originOf(path + extension, known)) return *origin;
    }
    return name;
  };
  std::vector<std::string> flags = command.parserFlags();
  std::optional<std::string> first;
  if (command.precompiledHeader) {
    std::string path = absolutePath(*command.precompiledHeader, directory);
    if (!(first = originOf(path, known))) first = headerBeside(path);
  }
  for (auto [flag, name] : llvm::zip(flags, llvm::drop_begin(flags, flags.empty() ? 0 : 1))) {
    if (flag != "-include") continue;
    name = headerFor(name);
    // CMake names both.
    if (first && realPath(name, directory) == realPath(*first)) first.reset();
  }
  if (first) flags.insert(flags.begin(), {"-include", *first});
  return flags;
}

} // namespace arc::rewriter
