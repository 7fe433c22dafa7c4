// The addresses of the page's files and lines, which page/addresses.js resolves.
#pragma once

#include "report/reported-file.h"

namespace arc::rewriter {

/// A file goes by the shortest end of its path that no other has, so an address is short and outlives a new run.
class Addresses {
public:
  explicit Addresses(std::span<const ReportedFile> files);

  /// The number of the section that shows this very text.
  std::optional<size_t> sectionOf(const SourceFile &file) const;
  std::string_view shortName(size_t section) const { return shortNames[section]; }
  /// With its `#`, and safe in an attribute.
  std::string of(size_t section) const;
  std::string of(size_t section, unsigned line) const { return of(section) + ":" + std::to_string(line); }

private:
  std::span<const ReportedFile> files;
  std::map<std::string_view, size_t> sectionsByPath;
  std::vector<std::string_view> shortNames;
};

} // namespace arc::rewriter
