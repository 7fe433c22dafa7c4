#include "report/fix-preview.h"

#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <map>

namespace arc::rewriter {
namespace {

void appendChange(Excerpt &excerpt, std::string_view text) {
  excerpt.changes.emplace_back(excerpt.text.size(), excerpt.text.size() + text.size());
  excerpt.text += text;
}

Hunk hunkOf(const std::vector<const Replacement *> &run, const SourceFile &file) {
  Hunk hunk{run.front()->range, {}, {}};
  llvm::StringRef text = file.text;
  size_t done = file.line(file.locate(hunk.firstChange.begin).line).data() - text.data();
  auto keepUpTo = [&](size_t end) {
    for (Excerpt *excerpt : {&hunk.before, &hunk.after}) excerpt->text += text.slice(done, end);
    done = std::max(done, end);
  };
  for (const Replacement *replacement : run) {
    keepUpTo(replacement->range.begin);
    appendChange(hunk.before, text.slice(done, replacement->range.end));
    appendChange(hunk.after, replacement->text);
    done = std::max<size_t>(done, replacement->range.end);
  }
  keepUpTo(text.find_first_of("\r\n", done));
  return hunk;
}

} // namespace

std::vector<Hunk> previewOf(const Fix &fix, std::span<const SourceFile> files) {
  std::multimap<Range, const Replacement *> inOrder;
  for (const Replacement &replacement : fix.replacements)
    if (replacement.range.isValid()) inOrder.emplace(replacement.range, &replacement);

  std::vector<std::vector<const Replacement *>> runs;
  Range previous;
  for (const auto &[range, replacement] : inOrder) {
    const SourceFile &file = files[range.file];
    if (range.file != previous.file || file.locate(range.begin).line > file.locate(previous.end).line + 1)
      runs.emplace_back();
    runs.back().push_back(replacement);
    previous = range;
  }
  std::vector<Hunk> hunks;
  hunks.reserve(runs.size());
  for (const auto &run : runs) hunks.push_back(hunkOf(run, files[run.front()->range.file]));
  return hunks;
}

} // namespace arc::rewriter
