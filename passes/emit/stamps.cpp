#include "emit/stamps.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Path.h>

#include <set>

namespace arc::rewriter {
namespace {

bool isSource(const SourceFile &file) {
  std::string extension = llvm::sys::path::extension(file.path).lower();
  return file.name == "<stdin>" || llvm::is_contained({".cpp", ".cc", ".cxx", ".c++", ".cp", ".c"}, extension);
}

/// From the file's name alone, which is the same wherever the header is rewritten or installed.
std::string stampOf(const SourceFile &header) {
  std::string name = "ARC_REWRITTEN_";
  for (char byte : llvm::sys::path::filename(header.path)) name += llvm::isAlnum(byte) ? llvm::toUpper(byte) : '_';
  return name;
}

/// More than a preface.
bool hasEdits(const Result &result, FileIndex file) {
  const SourceFile &source = result.files[file];
  return result.isChanged(file) && !result.outputs[file].text.ends_with(source.text.substr(source.contentStart()));
}

/// Only headers that are included whatever the macros, since the output may be compiled with others.
std::set<std::string> expectedStamps(const Result &result, FileIndex file) {
  std::multimap<std::string_view, FileIndex> inclusions;
  for (auto [index, header] : llvm::enumerate(result.files))
    if (header.isRewritten()) inclusions.emplace(header.path, index);
  std::set<std::string> stamps;
  for (std::vector<FileIndex> pending{file}; !pending.empty();) {
    FileIndex includer = pending.back();
    pending.pop_back();
    if (!isSource(result.files[includer]) && hasEdits(result, includer)) stamps.insert(stampOf(result.files[includer]));
    for (const Include &include : result.files[includer].includes)
      if (!include.isConditional)
        while (auto header = inclusions.extract(include.path)) pending.push_back(header.mapped());
  }
  return stamps;
}

} // namespace

std::string stampsOf(const Result &result, FileIndex file) {
  if (!result.isChanged(file)) return {};
  const SourceFile &source = result.files[file];
  std::string ending(source.lineEnding()), text = "#define " + stampOf(source);
  if (isSource(source)) {
    std::set<std::string> stamps = expectedStamps(result, file);
    if (stamps.empty()) return {};
    text = "#if !defined(" + llvm::join(stamps, ") || \\" + ending + "    !defined(") + ")" + ending +
           "#error \"An original header was included in place of the rewritten one; point -I at the rewritten ones.\"" +
           ending + "#endif";
  }
  return result.outputs[file].text.ends_with('\n') ? ending + text + ending : ending + ending + text;
}

} // namespace arc::rewriter
