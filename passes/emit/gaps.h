// The directives between two tokens, which generated text must not come between or fall into.
#pragma once

#include <llvm/ADT/StringRef.h>

#include <vector>

namespace arc::rewriter {

/// A line of a gap, with those that continue it.
struct GapLine {
  enum class Kind { Blank, If, Else, Endif, Pragma, OtherDirective, MacroUse };

  Kind kind;
  llvm::StringRef text; ///< Without its comments at the start, and its line ending.
};

/// `text` has no code, or none that matters: directives, comments, skipped branches and macros that give no tokens.
std::vector<GapLine> linesOf(llvm::StringRef text);

/// How much of `gap` to pass so as to leave the conditionals that begin in `since`, the text just before it.
size_t lengthToLeaveConditionals(llvm::StringRef since, llvm::StringRef gap);

} // namespace arc::rewriter
