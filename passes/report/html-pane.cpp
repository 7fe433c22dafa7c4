#include "report/html-pane.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>
#include <llvm/Support/FormatVariadic.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/raw_ostream.h>

#include <algorithm>
#include <array>

namespace arc::rewriter {

std::string asUtf8(std::string_view text) {
  return llvm::json::isUTF8(text) ? std::string(text) : llvm::json::fixUTF8(text);
}

std::string escapeHtml(std::string_view text) {
  std::string shown = asUtf8(text), html;
  // An HTML parser drops the one and makes a line break of the other.
  std::ranges::replace_if(shown, [](char byte) { return byte == '\0' || byte == '\r'; }, ' ');
  llvm::raw_string_ostream stream(html);
  llvm::printHTMLEscaped(shown, stream);
  return html;
}

Pane::Pane(const SourceFile &file) : file(file), syntax(highlight(file.text)), marks(file.text.size()) {}

void Pane::mark(unsigned begin, unsigned end, Mark mark) {
  for (unsigned at = begin; at < end && at < marks.size(); ++at) marks[at] |= mark;
}

void Pane::markLines(unsigned begin, unsigned end, Mark mark) {
  for (unsigned at = begin; at < end;) {
    llvm::StringRef line = llvm::StringRef(file.text).slice(at, end).split('\n').first;
    this->mark(at + line.size() - line.ltrim().size(), at + line.rtrim().size(), mark);
    at += line.size() + 1;
  }
}

void Pane::enclose(unsigned begin, unsigned end, const std::string &opening, std::string_view closing) {
  if (begin == end) {
    markup[begin].empty += opening + std::string(closing);
    return;
  }
  markup[begin].opening += opening;
  markup[end].closing += closing;
}

std::string Pane::classesAt(unsigned offset) const {
  constexpr std::array names{"", "keyword ", "dialect ", "comment ", "string ", "number ", "directive "};
  std::string classes = names.at(static_cast<size_t>(syntax[offset]));
  if (marks[offset] & Inserted) classes += "inserted ";
  if (marks[offset] & Removed) classes += "removed ";
  if (marks[offset] & Warning) classes += "has-warning ";
  if (marks[offset] & Error) classes += "has-error ";
  return llvm::StringRef(classes).rtrim().str();
}

std::string Pane::line(unsigned number) const {
  std::string_view text = file.line(number);
  auto at = static_cast<unsigned>(text.data() - file.text.data());
  auto end = static_cast<unsigned>(at + text.size());
  std::string html;
  for (auto next = markup.lower_bound(at);;) {
    if (next != markup.end() && next->first == at) {
      html += next->second.closing + next->second.empty + next->second.opening;
      ++next;
    }
    if (at == end) return html;
    unsigned begin = at, limit = next == markup.end() ? end : std::min(end, next->first);
    while (at < limit && syntax[at] == syntax[begin] && marks[at] == marks[begin]) ++at;
    std::string run = escapeHtml(std::string_view(file.text).substr(begin, at - begin)), classes = classesAt(begin);
    html += classes.empty() ? run : llvm::formatv(R"(<span class="{0}">{1}</span>)", classes, run).str();
  }
}

std::string Pane::placeOf(unsigned offset) const {
  LineColumn place = file.locate(offset);
  llvm::SmallVector<llvm::UTF16> units;
  llvm::convertUTF8ToUTF16String(asUtf8(file.line(place.line).substr(0, place.column - 1)), units);
  return std::to_string(place.line) + " " + std::to_string(units.size());
}

} // namespace arc::rewriter
