#include "emit/writer.h"

#include "emit/line-directive.h"

#include <llvm/ADT/StringExtras.h>

namespace arc::rewriter {
namespace {

constexpr llvm::StringLiteral blanks = " \t";

llvm::StringRef indentationOf(llvm::StringRef line) { return line.take_front(line.find_first_not_of(blanks)); }

/// What the line after the first opening brace is indented by.
std::string indentUnitOf(const SourceFile &file) {
  for (unsigned number = 1; number < file.lineStarts.size(); ++number) {
    llvm::StringRef line = file.line(number), next = file.line(number + 1);
    llvm::StringRef outer = indentationOf(line), inner = indentationOf(next);
    if (line.rtrim().ends_with("{") && next.contains(';') && inner.consume_front(outer) && !inner.empty())
      return inner.str();
  }
  return "  ";
}

} // namespace

Writer::Writer(const SourceFile &file, bool keepsLineNumbers)
    : file(file), keepsLineNumbers(keepsLineNumbers), indentUnit(indentUnitOf(file)) {}

void Writer::append(std::string_view text, unsigned source, bool isCopied) {
  if (text.empty()) return;
  const Segment *last = output.segments.empty() ? nullptr : &output.segments.back();
  bool continues =
      last && last->isCopied == isCopied && source == last->source + (isCopied ? size() - last->output : 0);
  if (!continues) output.segments.push_back({size(), source, isCopied});
  output.text += text;
  line += llvm::StringRef(text).count('\n');
  skipsSpaces = false;
}

void Writer::truncate(size_t length) {
  line -= llvm::StringRef(output.text).substr(length).count('\n');
  output.text.resize(length);
  while (!output.segments.empty() && output.segments.back().output >= length) output.segments.pop_back();
}

/// Where the current line starts if it is blank so far, else `npos`.
size_t Writer::indentationStart() const {
  size_t last = output.text.find_last_not_of(blanks);
  return last == std::string::npos ? 0 : output.text[last] == '\n' ? last + 1 : std::string::npos;
}

/// True if code that starts `width` further along this blank line would stand under the `b` of a preceding `if (a) b;`.
/// A comment of ours can push a statement there, and Clang then warns of misleading indentation.
bool Writer::linesUpWithBody(size_t width) const {
  size_t indentation = size() - indentationStart();
  llvm::StringRef earlier = llvm::StringRef(output.text).take_front(lastTokenEnd), head;
  do {
    head = earlier.substr(earlier.rfind('\n') + 1);
    earlier = earlier.drop_back(std::min(head.size() + 1, earlier.size()));
  } while (!earlier.empty() && indentationOf(head).size() > indentation);
  llvm::StringRef before = head.take_front(indentation + width);
  return before.size() < head.size() && (before.ends_with(") ") || before.ends_with("else "));
}

void Writer::synchronize(unsigned source) {
  if (!keepsLineNumbers || isInMacroArgument) return;
  unsigned wanted = file.locate(source).line;
  if (wanted == line) return;
  size_t start = indentationStart();
  std::string ending(file.lineEnding());
  std::string indentation =
      start == std::string::npos ? indentationOf(file.line(wanted)).str() : output.text.substr(start);
  trimSpaces();
  append((start == std::string::npos ? ending : "") + "#line " + std::to_string(wanted) + ending + indentation, source,
         false);
  line = wanted;
}

void Writer::restartLineNumbers() {
  if (keepsLineNumbers) append(lineDirective(1, file.name) + std::string(file.lineEnding()), 0, false);
  line = 1;
}

void Writer::copyGap(unsigned begin, unsigned end) {
  if (pulled.isValid() && begin == pulled.begin) begin = std::exchange(pulled, {}).end;
  while (skipsSpaces && begin < end && blanks.contains(file.text[begin])) ++begin;
  if (begin >= end) return;
  llvm::StringRef gap = llvm::StringRef(file.text).slice(begin, end);
  // A macro that gives no tokens, such as `_Nullable`, must not join the text that is now before it.
  bool hasNewNeighbour = !output.segments.empty() && (!output.segments.back().isCopied || copiedUpTo != begin);
  if (hasNewNeighbour && (llvm::isAlpha(gap.front()) || gap.front() == '_')) space();
  // A directive in the gap must see its own line number.
  size_t firstLine = gap.contains('#') && !gap.split('\n').first.contains("/*") ? gap.find('\n') + 1 : 0;
  if (firstLine && !gap.take_front(firstLine).contains('\\')) {
    append(gap.take_front(firstLine), begin, true);
    synchronize(begin += firstLine);
  }
  appendIndented(begin, end);
  copiedUpTo = end;
}

void Writer::pullDirectives(Range start) {
  if (pulled.isValid() && pulled.begin == start.begin && pulled.end >= start.end) return;
  copyGap(start.begin, start.end);
  append(file.lineEnding(), start.end, false);
  // The gap's rest begins by ending a line, which is then that of the generated text.
  pulled = start;
}

void Writer::copyDirectives(Range end) {
  bool isDirective = file.text[end.begin] == '#';
  if (isDirective && indentationStart() == std::string::npos) append(file.lineEnding(), end.begin, false);
  if (isDirective && file.locate(end.begin).column == 1) trimSpaces();
  synchronize(end.begin);
  appendIndented(end.begin, end.end);
  copiedUpTo = end.end;
}

void Writer::appendIndented(unsigned begin, unsigned end) {
  llvm::StringRef text = file.text;
  for (size_t at = begin; extraLevels && (at = text.take_front(end).find('\n', at)) != llvm::StringRef::npos;) {
    if (llvm::StringRef("\r\n#").contains(text[++at])) continue;
    append(text.slice(begin, at), begin, true);
    begin = at;
    for (int level = 0; level < extraLevels; ++level) append(indentUnit, begin, false);
  }
  append(text.slice(begin, end), begin, true);
}

void Writer::copyToken(Range range) {
  synchronize(range.begin);
  append(llvm::StringRef(file.text).slice(range.begin, range.end), range.begin, true);
  copiedUpTo = range.end;
  lastTokenEnd = size();
}

void Writer::generate(std::string_view text, unsigned cause) {
  if (text.starts_with(' ') && (llvm::isSpace(lastCharacter()) || skipsSpaces)) text.remove_prefix(1);
  if (text.empty()) return;
  if (indentationStart() != std::string::npos) {
    bool misleads = text.starts_with("/*") && linesUpWithBody(text.find("*/") + std::string_view("*/ ").size());
    synchronize(cause);
    if (misleads) append(" ", cause, false);
  }
  append(text, cause, false);
  lastTokenEnd = size();
}

void Writer::space() {
  if (!llvm::StringRef(" \t\n").contains(lastCharacter())) append(" ", copiedUpTo, false);
}

/// A comment at the end of a line stays with the statement that it follows.
void Writer::pullTrailingComment() {
  llvm::StringRef rest = llvm::StringRef(file.text).substr(copiedUpTo).take_until([](char c) { return c == '\n'; });
  rest.consume_back("\r");
  llvm::StringRef comment = rest.trim(blanks);
  bool isWhole = comment.starts_with("//") ? !comment.ends_with("\\")
                                           : comment.starts_with("/*") && comment.find("*/", 2) == comment.size() - 2;
  if (!isWhole || (pulled.isValid() && pulled.begin == copiedUpTo)) return;
  pulled = {mainFile, copiedUpTo, static_cast<unsigned>(copiedUpTo + rest.size())};
  append(rest, copiedUpTo, true);
}

bool Writer::startsLine(unsigned offset) const {
  LineColumn place = file.locate(offset);
  return indentationOf(file.line(place.line)).size() + 1 == place.column;
}

void Writer::breakLine(unsigned anchor, int levels) {
  if (isInMacroArgument && keepsLineNumbers) return space();
  trimSpaces();
  std::string text;
  if (lastCharacter() != '\n') {
    pullTrailingComment();
    text = file.lineEnding();
  }
  text += indentationOf(file.line(file.locate(anchor).line));
  for (int level = 0; level < levels + extraLevels; ++level) text += indentUnit;
  append(text, copiedUpTo, false);
}

void Writer::trimToLastToken() {
  if (llvm::StringRef(output.text).substr(lastTokenEnd).trim().empty()) truncate(std::min(lastTokenEnd, size()));
}

void Writer::trimSpaces() { truncate(llvm::StringRef(output.text).rtrim(blanks).size()); }

void Writer::closeUp(std::string_view nextToken) {
  if (nextToken.size() == 1 && llvm::StringRef(">),;").contains(nextToken[0]) &&
      indentationStart() == std::string::npos)
    trimSpaces();
  else
    skipsSpaces = llvm::StringRef(" \t\n*^(<").contains(lastCharacter());
}

Output Writer::finish(const std::vector<Range *> &calls) {
  layOut(output, {file, indentUnit, keepsLineNumbers, macroUses}, calls);
  return std::move(output);
}

} // namespace arc::rewriter
