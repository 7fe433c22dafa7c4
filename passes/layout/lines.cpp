#include "layout/lines.h"

#include <clang/Basic/LangOptions.h>
#include <clang/Lex/Lexer.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace arc::rewriter {
namespace {

constexpr unsigned tabWidth = 4;

bool isChanged(const Output &output, unsigned begin, unsigned end) {
  const Segment *segment = &segmentAt(output, begin);
  return !segment->isCopied || (segment != &output.segments.back() && segment[1].output < end);
}

/// `name(` or `name{`, where the name is the runtime's.
void markRuntimeCalls(std::vector<Word> &words) {
  for (size_t at = 0; at + 1 < words.size(); ++at) {
    llvm::StringRef name = words[at].text;
    bool isInArc = at >= 2 && words[at - 1].text == "::" && words[at - 2].text == "arc";
    words[at].isRuntimeCall = (isInArc || name.starts_with("objc_") || name.starts_with("ARC_")) &&
                              (words[at + 1].text == "(" || words[at + 1].text == "{");
  }
}

class LineReader {
public:
  LineReader(const Output &output, const LayoutInput &input) : output(output), text(output.text), input(input) {}

  std::vector<Line> read() {
    clang::LangOptions language;
    language.CPlusPlus = language.CPlusPlus11 = language.CPlusPlus14 = language.CPlusPlus20 = true;
    language.LineComment = language.RawStringLiterals = language.DollarIdents = true;
    clang::Lexer lexer({}, language, text.begin(), text.begin(), text.end());
    lexer.SetCommentRetentionState(true);
    clang::Token token{};
    for (lexer.LexFromRawLexer(token); token.isNot(clang::tok::eof); lexer.LexFromRawLexer(token)) {
      unsigned offset = lexer.getCurrentBufferOffset() - token.getLength();
      add({text.substr(offset, token.getLength()), offset, token.is(clang::tok::comment)}, token.isAtStartOfLine());
    }
    endLine();
    return std::move(lines);
  }

private:
  void add(Word word, bool startsLine) {
    if (startsLine) {
      endLine();
      unsigned begin = text.take_front(word.offset).rfind('\n') + 1;
      line.number += text.slice(line.begin, begin).count('\n');
      line.begin = begin;
    }
    noteMacros(word);
    line.words.push_back(word);
  }

  /// A macro's arguments can hold no `#line`, and a string may be made of them.
  void noteMacros(Word &word) {
    while (nextUse < input.macroUses.size() && input.macroUses[nextUse].end <= word.offset) ++nextUse;
    if (nextUse < input.macroUses.size() && input.macroUses[nextUse].begin < word.offset)
      word.canStartLine =
          !input.keepsLineNumbers && (!input.macroUses[nextUse].mayBeQuoted || llvm::isSpace(text[word.offset - 1]));
    if (!input.keepsLineNumbers) return;
    word.canStartLine &= openInRuntimeMacro == 0;
    if (word.text == ")" && openInRuntimeMacro) --openInRuntimeMacro;
    if (word.text == "(" && (openInRuntimeMacro || (!line.words.empty() && line.words.back().text.starts_with("ARC_"))))
      ++openInRuntimeMacro;
  }

  void endLine() {
    std::vector<Word> &words = line.words;
    if (words.empty()) return;
    unsigned end = words.back().end();
    if (words.front().text == "#") {
      if (words.size() > 2 && words[1].text == "line" && !words[2].text.getAsInteger(10, line.number)) --line.number;
      openInRuntimeMacro = 0;
      return words.clear();
    }
    line.comment.reset();
    if (words.back().isComment) {
      line.comment = words.back();
      words.pop_back();
    }
    if (words.empty()) return;
    if (!text.slice(line.begin, end).contains('\n') && isChanged(output, line.begin, end)) {
      markRuntimeCalls(words);
      lines.push_back(line);
    }
    line.continuesList = words.back().text == "," || words.back().text == "(";
    words.clear();
  }

  const Output &output;
  llvm::StringRef text;
  const LayoutInput &input;
  std::vector<Line> lines;
  Line line{.words = {}, .comment = {}, .number = 1};
  size_t nextUse = 0;
  unsigned openInRuntimeMacro = 0;
};

} // namespace

std::vector<Line> changedLinesOf(const Output &output, const LayoutInput &input) {
  return LineReader(output, input).read();
}

unsigned widthOf(llvm::StringRef text) {
  unsigned width = 0;
  for (char byte : text) width += byte == '\t' ? tabWidth - width % tabWidth : 1;
  return width;
}

const Segment &segmentAt(const Output &output, unsigned offset) {
  return *std::prev(std::ranges::upper_bound(output.segments, offset, {}, &Segment::output));
}

} // namespace arc::rewriter
