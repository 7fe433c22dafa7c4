// The output as lines of tokens.
#pragma once

#include "layout/layout.h"

#include <llvm/ADT/StringRef.h>

namespace arc::rewriter {

inline constexpr unsigned widestLine = 120, mostCallsOnLine = 3;

struct Word {
  llvm::StringRef text;
  unsigned offset = 0;
  bool isComment = false;
  bool isRuntimeCall = false; ///< The name of one.
  bool canStartLine = true;

  unsigned end() const { return offset + text.size(); }
};

/// One that has code, and is no directive. No word of it spans lines.
struct Line {
  unsigned begin = 0;
  std::vector<Word> words;
  std::optional<Word> comment; ///< At its end.
  unsigned number = 0;         ///< As a compiler counts it.
  bool continuesList = false;  ///< The code before it ends in a comma or an opening parenthesis.
};

/// Only those that differ from the source.
std::vector<Line> changedLinesOf(const Output &output, const LayoutInput &input);

/// How far text at the start of a line reaches.
unsigned widthOf(llvm::StringRef text);

/// The segment that holds an offset of the output.
const Segment &segmentAt(const Output &output, unsigned offset);

} // namespace arc::rewriter
