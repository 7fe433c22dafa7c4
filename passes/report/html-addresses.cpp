#include "report/html-addresses.h"

#include "report/html-pane.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace arc::rewriter {
namespace {

/// `c.h`, `b/c.h`, and so on up to the whole path.
std::vector<std::string_view> endsOf(std::string_view path) {
  std::vector<std::string_view> ends;
  for (size_t at = path.size(); at > 0; --at)
    if (path[at - 1] == '/') ends.push_back(path.substr(at));
  if (!path.starts_with('/')) ends.push_back(path);
  return ends;
}

} // namespace

Addresses::Addresses(std::span<const ReportedFile> files) : files(files) {
  std::map<std::string_view, unsigned> uses;
  for (const ReportedFile &file : files)
    for (std::string_view end : endsOf(file.source().path)) ++uses[end];
  for (auto [section, file] : llvm::enumerate(files)) {
    std::string_view path = file.source().path;
    std::vector<std::string_view> ends = endsOf(path);
    auto unique = llvm::find_if(ends, [&](std::string_view end) { return uses[end] == 1; });
    shortNames.push_back(unique == ends.end() ? path : *unique);
    sectionsByPath.emplace(path, section);
  }
}

std::optional<size_t> Addresses::sectionOf(const SourceFile &file) const {
  auto found = sectionsByPath.find(file.path);
  // A fix may have changed the file between two sources that include it.
  if (found == sectionsByPath.end() || files[found->second].source().text != file.text) return std::nullopt;
  return found->second;
}

std::string Addresses::of(size_t section) const {
  std::string address = "#";
  for (char byte : asUtf8(shortNames[section])) {
    if (llvm::isAlnum(byte) || llvm::StringRef("/._-+").contains(byte))
      address += byte;
    else
      address += "%" + llvm::toHex(llvm::StringRef(&byte, 1));
  }
  return address;
}

} // namespace arc::rewriter
