// Joins the outputs of one translation unit into self-contained text.
#pragma once

#include "model/result.h"

#include <functional>
#include <optional>
#include <set>

namespace arc::rewriter {

/// A header is written in place of its `#include` if it changed, or if it includes one that is written in place.
/// So the compiler never meets the original of a rewritten header.
class Assembler {
public:
  /// The name under which a header that stays an `#include` is found from the output. Nothing keeps it as it is.
  using Respell = std::function<std::optional<std::string>(FileIndex includer, const Include &)>;

  /// The result must have outputs.
  Assembler(const Result &result, bool lineDirectives, Respell respell);

  bool isInlined(FileIndex file) const { return inlinedPaths.contains(result.files[file].path); }
  /// The files that `-include` named and that need changes, in order.
  std::vector<FileIndex> forcedIncludes() const;
  /// One file with its headers in place.
  std::string assemble(FileIndex file);
  /// The main file with its headers in place, after the forced includes.
  std::string assembleUnit();

  /// Each `#include` that had to be replaced and is not in the output.
  std::vector<Diagnostic> errors;

private:
  void append(FileIndex file, std::string &text);
  void appendInclude(FileIndex includer, const Include &include, std::string &text);
  void appendHeader(FileIndex header, std::string_view lineEnding, std::string &text);

  const Result &result;
  bool lineDirectives;
  Respell respell;
  std::set<std::string> inlinedPaths;
  bool isInHeader = false;
};

/// `#include "name"`, without a line ending.
std::string includeDirective(std::string_view name);

} // namespace arc::rewriter
