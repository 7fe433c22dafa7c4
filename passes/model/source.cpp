#include "model/source.h"

#include <algorithm>

namespace arc::rewriter {

void SourceFile::setText(std::string contents) {
  text = std::move(contents);
  lineStarts = {0};
  for (size_t at = text.find('\n'); at != std::string::npos; at = text.find('\n', at + 1)) lineStarts.push_back(at + 1);
}

LineColumn SourceFile::locate(unsigned offset) const {
  auto line = static_cast<unsigned>(std::ranges::upper_bound(lineStarts, offset) - lineStarts.begin());
  unsigned start = line == 1 ? std::min(contentStart(), offset) : lineStarts[line - 1];
  return {line, offset - start + 1};
}

std::string_view SourceFile::line(unsigned number) const {
  std::string_view rest = std::string_view(text).substr(number == 1 ? contentStart() : lineStarts[number - 1]);
  rest = rest.substr(0, rest.find('\n'));
  if (rest.ends_with('\r')) rest.remove_suffix(1);
  return rest;
}

std::string_view SourceFile::lineEnding() const {
  return lineStarts.size() > 1 && lineStarts[1] > 1 && text[lineStarts[1] - 2] == '\r' ? "\r\n" : "\n";
}

unsigned SourceFile::contentStart() const { return text.starts_with("\xEF\xBB\xBF") ? 3 : 0; }

bool isForeignBlockHeader(std::string_view name, std::string_view text) {
  auto has = [&](std::string_view part) { return text.find(part) != std::string_view::npos; };
  return (name == "Block.h" || name.ends_with("/Block.h")) && has("define Block_copy(") && has("_Block_release") &&
         text.size() >= blockHeaderText.size();
}

} // namespace arc::rewriter
