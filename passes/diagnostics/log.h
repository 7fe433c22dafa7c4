// The diagnostics of many translation units.
#pragma once

#include "model/diagnostic.h"

#include <map>
#include <set>

namespace arc::rewriter {

/// What is found in a shared header is kept once. Ranges index `files`.
class DiagnosticLog {
public:
  /// The same place, in this log's files.
  Range import(Range range, std::span<const SourceFile> from);
  /// False if the log has it already.
  bool add(Diagnostic diagnostic, std::span<const SourceFile> from);
  /// For a diagnostic whose ranges have been imported.
  bool add(Diagnostic diagnostic);

  std::vector<SourceFile> files;
  std::vector<Diagnostic> diagnostics;

private:
  std::multimap<std::string, FileIndex> indicesByPath;
  std::set<std::tuple<Range, Problem, std::string>> seen;
};

/// An error about a file as a whole, or about no file.
Diagnostic plainError(std::string message);

} // namespace arc::rewriter
