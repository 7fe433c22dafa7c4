#include "diagnostics/log.h"

#include <llvm/ADT/iterator_range.h>

namespace arc::rewriter {

Range DiagnosticLog::import(Range range, std::span<const SourceFile> from) {
  if (!range.isValid() || range.file >= from.size()) return {};
  const SourceFile &file = from[range.file];
  // A fix may have changed the file since it was last seen.
  for (const auto &[path, index] : llvm::make_range(indicesByPath.equal_range(file.path)))
    if (files[index].text == file.text) return {index, range.begin, range.end};
  range.file = files.size();
  indicesByPath.emplace(file.path, range.file);
  files.push_back(file);
  return range;
}

bool DiagnosticLog::add(Diagnostic diagnostic, std::span<const SourceFile> from) {
  diagnostic.range = import(diagnostic.range, from);
  for (Note &note : diagnostic.notes) note.range = import(note.range, from);
  for (Fix &fix : diagnostic.fixes)
    for (Replacement &replacement : fix.replacements) replacement.range = import(replacement.range, from);
  return add(std::move(diagnostic));
}

bool DiagnosticLog::add(Diagnostic diagnostic) {
  if (!seen.emplace(diagnostic.range, diagnostic.problem, diagnostic.message).second) return false;
  diagnostics.push_back(std::move(diagnostic));
  return true;
}

Diagnostic plainError(std::string message) {
  return {Problem::Compiler, Severity::Error, {}, std::move(message), {}, {}};
}

} // namespace arc::rewriter
