#include "driver/header-names.h"

#include "support/files.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

namespace arc::rewriter {

std::string mainFolderOf(const Job &job) { return realPath(llvm::sys::path::parent_path(job.file), job.directory); }

bool isShadowedIn(const std::string &folder, const SourceFile &includer, const Include &include) {
  if (includer.text[include.directive.end - 1] == '>') return false;
  std::string candidate = realPath(include.spelling, folder);
  return candidate != include.path && llvm::sys::fs::is_regular_file(candidate);
}

Assembler::Respell namesFrom(std::string mainFolder, const Result &result) {
  return [folder = std::move(mainFolder), &result](FileIndex includer,
                                                   const Include &include) -> std::optional<std::string> {
    bool isLost = include.isBesideIncluder ? realPath(include.spelling, folder) != include.path
                                           : isShadowedIn(folder, result.files[includer], include);
    if (!isLost) return std::nullopt;
    std::string name = relativePath(include.path, folder);
    return name.find('"') == std::string::npos ? name : include.path;
  };
}

} // namespace arc::rewriter
