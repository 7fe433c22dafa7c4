#include "emit/gaps.h"

#include <llvm/ADT/StringExtras.h>

namespace arc::rewriter {
namespace {

GapLine::Kind kindOfLine(llvm::StringRef line) {
  using enum GapLine::Kind;
  if (!line.consume_front("#")) return line.empty() || line.starts_with("//") ? Blank : MacroUse;
  llvm::StringRef name = line.ltrim().take_while(llvm::isAlpha);
  if (name.starts_with("if")) return If;
  if (name.starts_with("el")) return Else;
  return name == "endif" ? Endif : name == "pragma" ? Pragma : OtherDirective;
}

/// The length of the comment or the one-line string that `text` starts with, else 1.
size_t lengthOfElement(llvm::StringRef text) {
  size_t length = 1;
  if (text.starts_with("/*")) return std::min(text.find("*/", 2), text.size() - 2) + 2;
  if (text.starts_with("//")) return std::min(text.find_first_of("\r\n"), text.size());
  if (text.starts_with("\\")) return text.starts_with("\\\r\n") ? 3 : std::min<size_t>(2, text.size());
  if (!text.starts_with("\"")) return length;
  while (length < text.size() && text[length] != '\n' && text[length] != '"') length += text[length] == '\\' ? 2 : 1;
  return length < text.size() && text[length] == '"' ? length + 1 : 1;
}

} // namespace

std::vector<GapLine> linesOf(llvm::StringRef text) {
  std::vector<GapLine> lines;
  while (!(text = text.ltrim()).empty()) {
    size_t length = lengthOfElement(text);
    if (!text.starts_with("/*")) {
      while (length < text.size() && text[length] != '\n') length += lengthOfElement(text.substr(length));
      lines.push_back({kindOfLine(text.take_front(length)), text.take_front(length).rtrim()});
    }
    text = text.substr(length);
  }
  return lines;
}

size_t lengthToLeaveConditionals(llvm::StringRef since, llvm::StringRef gap) {
  if (!gap.contains("endif")) return 0;
  auto step = [](const GapLine &line) {
    return (line.kind == GapLine::Kind::If) - (line.kind == GapLine::Kind::Endif);
  };
  int open = 0;
  for (const GapLine &line : linesOf(since)) open = std::max(open + step(line), 0);
  if (open == 0) return 0;
  for (const GapLine &line : linesOf(gap))
    if ((open += step(line)) == 0) return line.text.end() - gap.begin();
  return 0;
}

} // namespace arc::rewriter
