#include "diagnostics/fixes.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace arc::rewriter {
namespace {

/// Touching counts, since two insertions at one place have no known order.
bool touch(Range a, Range b) { return a.begin <= b.end && b.begin <= a.end; }

std::string withLineEnding(llvm::StringRef text, llvm::StringRef lineEnding) {
  return llvm::join(llvm::split(llvm::join(llvm::split(text, "\r\n"), "\n"), '\n'), lineEnding);
}

std::string replaced(const SourceFile &file, const std::vector<Replacement> &replacements) {
  std::multimap<Range, std::string_view> inOrder;
  for (const auto &[range, inserted] : replacements) inOrder.emplace(Range{mainFile, range.begin, range.end}, inserted);
  std::string text;
  size_t done = 0;
  for (const auto &[range, inserted] : inOrder) {
    text += llvm::StringRef(file.text).slice(done, range.begin);
    text += withLineEnding(inserted, file.lineEnding());
    done = std::max<size_t>(done, range.end);
  }
  return text.append(file.text, done);
}

} // namespace

FixedSources applyFixes(std::span<const Diagnostic> diagnostics, std::span<const SourceFile> files) {
  FixedSources fixed;
  // By path, since a header without a guard has several indices.
  std::map<std::string, std::vector<Replacement>> accepted;
  auto isBlocked = [&](const Replacement &wanted) {
    if (!wanted.range.isValid() || files[wanted.range.file].kind == FileKind::System) return true;
    return llvm::any_of(accepted[files[wanted.range.file].path],
                        [&](const Replacement &earlier) { return touch(earlier.range, wanted.range); });
  };
  for (const Diagnostic &diagnostic : diagnostics) {
    if (diagnostic.fixes.empty() || llvm::any_of(diagnostic.fixes.front().replacements, isBlocked)) continue;
    for (const Replacement &wanted : diagnostic.fixes.front().replacements)
      accepted[files[wanted.range.file].path].push_back(wanted);
    ++fixed.fixCount;
  }
  for (auto &[path, replacements] : accepted) {
    if (replacements.empty()) continue;
    const SourceFile &file = files[replacements.front().range.file];
    if (std::string text = replaced(file, replacements); text != file.text) fixed.textsByPath[path] = std::move(text);
  }
  return fixed;
}

} // namespace arc::rewriter
