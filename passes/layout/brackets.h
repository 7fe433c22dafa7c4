// How the words of one line nest.
#pragma once

#include "layout/lines.h"

#include <llvm/ADT/ArrayRef.h>

namespace arc::rewriter {

inline constexpr size_t noWord = ~size_t{0};

/// A bracket itself is outside what it encloses.
struct Nesting {
  int depth = 0;           ///< Below 0 after a bracket of an earlier line has closed.
  size_t opener = noWord;  ///< Of the innermost bracket around it, if that is on this line.
  size_t partner = noWord; ///< For a bracket: the other one, or the line's length if that comes later.
  bool opens = false;
  bool isAngle = false;
  bool holdsStatements = false; ///< For an opening brace.
};

std::vector<Nesting> nestingOf(llvm::ArrayRef<Word> words);

} // namespace arc::rewriter
