// A file's directives and words, in the branches that Clang skips too.
#pragma once

#include "model/source.h"

#include <llvm/ADT/StringSet.h>

namespace arc::rewriter {

/// Bytes of one file.
struct Extent {
  unsigned begin = 0, end = 0;

  bool contains(unsigned offset) const { return begin <= offset && offset < end; }
};

struct Branch {
  Extent condition; ///< From the word after the `#` to the last token. Empty for `#else`.
  Extent body;
};

/// From `#if` to `#endif`.
struct Conditional {
  std::vector<Branch> branches;
  bool isInParentheses = false;

  Extent whole() const { return {branches.front().condition.begin, branches.back().body.end}; }
};

/// Something that has an effect if its branch is taken.
struct Content {
  enum class Kind { Code, Include, Definition };

  Kind kind = Kind::Code;
  unsigned offset = 0;
  Extent stretch;                    ///< Between the conditional directives before and after it.
  bool isConditional = false;        ///< An include guard does not count.
  llvm::StringRef macro;             ///< For a definition.
  std::vector<llvm::StringRef> body; ///< Its tokens.
};

struct LineDirective {
  unsigned offset = 0, number = 0;
};

/// It points into the text.
struct Outline {
  /// Stands among the words for a caret that has no operand before it, or a brace after it.
  static constexpr llvm::StringLiteral blockWord = "(^";

  explicit Outline(const std::string &text);

  bool defines(llvm::StringRef macro) const;

  std::vector<Conditional> conditionals;
  std::vector<Content> contents; ///< In order. The code of one stretch is one entry.
  std::vector<LineDirective> lineDirectives;
  llvm::StringSet<> words; ///< Outside directives. `arc` is there only if it may be the namespace.
};

} // namespace arc::rewriter
