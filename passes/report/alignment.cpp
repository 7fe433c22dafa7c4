#include "report/alignment.h"

#include <llvm/ADT/StringExtras.h>

namespace arc::rewriter {
namespace {

/// What follows the last line ending is a line only if it holds something.
unsigned lineCount(const SourceFile &file) {
  return file.lineStarts.size() - (file.lineStarts.back() == file.text.size() ? 1 : 0);
}

/// For each output line that has copied text, the line that it came from. White space alone counts only on a blank
/// line, since inserted lines borrow their neighbours' indentation and line endings.
std::vector<Row> copiedLines(const ReportedFile &file) {
  auto isBlank = [](const SourceFile &text, unsigned line) { return llvm::StringRef(text.line(line)).trim().empty(); };
  std::vector<Row> rows;
  unsigned line = 1;
  for (const Stretch &stretch : stretchesOf(file)) {
    for (unsigned at = stretch.output; stretch.isCopied && at < stretch.outputEnd; ++at) {
      while (line < file.rewritten.lineStarts.size() && file.rewritten.lineStarts[line] <= at) ++line;
      char byte = file.rewritten.text[at];
      if ((!rows.empty() && rows.back().rewritten == line) || (llvm::isSpace(byte) && byte != '\n')) continue;
      unsigned original = file.source().locate(stretch.source + (at - stretch.output)).line;
      if (byte != '\n' || (isBlank(file.rewritten, line) && isBlank(file.source(), original)))
        rows.push_back({original, line});
    }
  }
  return rows;
}

/// The most rows that go forward on both sides. Code that has moved, as a finally body may, drops out.
std::vector<Row> longestAscent(const std::vector<Row> &rows) {
  constexpr size_t none = ~size_t{0};
  std::vector<size_t> tails, previous(rows.size(), none);
  for (size_t index = 0; index < rows.size(); ++index) {
    auto tail = std::ranges::lower_bound(tails, rows[index].original, {}, [&](size_t at) { return rows[at].original; });
    if (tail != tails.begin()) previous[index] = *std::prev(tail);
    if (tail == tails.end())
      tails.push_back(index);
    else if (rows[*tail].original != rows[index].original)
      *tail = index;
  }
  std::vector<Row> ascent;
  for (size_t at = tails.empty() ? none : tails.back(); at != none; at = previous[at]) ascent.push_back(rows[at]);
  std::ranges::reverse(ascent);
  return ascent;
}

} // namespace

std::vector<Stretch> stretchesOf(const ReportedFile &file) {
  std::vector<Stretch> stretches;
  if (!file.hasOutput()) return stretches;
  for (const Segment &segment : file.result->outputs[file.index].segments) {
    if (!stretches.empty()) stretches.back().outputEnd = segment.output;
    stretches.push_back({segment, static_cast<unsigned>(file.rewritten.text.size())});
  }
  std::erase_if(stretches, [](const Stretch &stretch) { return stretch.output == stretch.outputEnd; });
  return stretches;
}

std::vector<Row> alignLines(const ReportedFile &file) {
  std::vector<Row> anchors = longestAscent(copiedLines(file)), rows;
  anchors.push_back({lineCount(file.source()) + 1, lineCount(file.rewritten) + 1});
  Row next{1, 1};
  for (Row anchor : anchors) {
    while (next.original < anchor.original || next.rewritten < anchor.rewritten)
      rows.push_back({next.original < anchor.original ? next.original++ : 0,
                      next.rewritten < anchor.rewritten ? next.rewritten++ : 0});
    rows.push_back({next.original++, next.rewritten++});
  }
  rows.pop_back();
  return rows;
}

OffsetMap::OffsetMap(const ReportedFile &file) {
  for (const Stretch &stretch : stretchesOf(file)) {
    if (stretch.isCopied)
      copies.push_back({stretch.source, stretch.output, stretch.outputEnd - stretch.output});
    else
      firstCausedBy.emplace(stretch.source, stretch.output);
  }
  std::ranges::sort(copies, {}, &Copy::source);
}

unsigned OffsetMap::toRewritten(unsigned offset) const {
  auto after = std::ranges::upper_bound(copies, offset, {}, &Copy::source);
  if (after == copies.begin()) return 0;
  const Copy &copy = *std::prev(after);
  if (offset < copy.source + copy.length) return copy.output + (offset - copy.source);
  auto replacement = firstCausedBy.find(offset);
  return replacement != firstCausedBy.end() ? replacement->second : copy.output + copy.length;
}

} // namespace arc::rewriter
