// Appends source and generated text to one output, keeping its map, its indentation and its line numbers.
#pragma once

#include "layout/layout.h"

namespace arc::rewriter {

class Writer {
public:
  Writer(const SourceFile &file, bool keepsLineNumbers);

  /// White space, comments and directives between two tokens.
  void copyGap(unsigned begin, unsigned end);
  /// Copies the start of the next gap ahead of its time, up to the end of a directive, and ends the line.
  void pullDirectives(Range start);
  /// Copies the end of a gap, from a directive on, later than its time.
  void copyDirectives(Range end);
  void copyToken(Range range);
  /// Text that the source does not have. `cause` is the offset that it is mapped to.
  void generate(std::string_view text, unsigned cause);
  /// Starts a line indented like the one with `anchor`.
  void breakLine(unsigned anchor, int levels);
  /// Takes the source up to here as written.
  void skipTo(unsigned offset) { copiedUpTo = offset; }
  void space();
  void trimToLastToken();
  void trimSpaces();
  /// Avoids a double space where tokens were deleted.
  void closeUp(std::string_view nextToken);
  /// Says that the next line is the source's first.
  void restartLineNumbers();

  bool startsLine(unsigned offset) const;
  unsigned size() const { return output.text.size(); }
  char lastCharacter() const { return output.text.empty() ? '\n' : output.text.back(); }

  /// The output, with its long lines broken. `calls` are places in it, which move along.
  Output finish(const std::vector<Range *> &calls);

  Output output;
  std::vector<MacroText> macroUses; ///< Of the user's macros.
  int extraLevels = 0;
  bool isInMacroArgument = false; ///< Where a directive cannot stand.

private:
  void append(std::string_view text, unsigned source, bool isCopied);
  void appendIndented(unsigned begin, unsigned end);
  void truncate(size_t length);
  void synchronize(unsigned source);
  void pullTrailingComment();
  size_t indentationStart() const;
  bool linesUpWithBody(size_t width) const;

  const SourceFile &file;
  bool keepsLineNumbers;
  std::string indentUnit;
  unsigned line = 1; ///< The number that a compiler gives the line being written.
  unsigned copiedUpTo = 0, lastTokenEnd = 0;
  Range pulled; ///< The start of the next gap, which is written already.
  bool skipsSpaces = false;
};

} // namespace arc::rewriter
