// The tokens that the parser saw, after macro expansion. Edits are anchored to them.
#pragma once

#include "model/source.h"

namespace arc::rewriter {

using TokenIndex = unsigned;

/// The tokens [begin, end) of one file.
struct Span {
  TokenIndex begin = 0, end = 0;

  bool empty() const { return begin >= end; }
  TokenIndex last() const { return end - 1; }
  bool contains(Span other) const { return begin <= other.begin && other.end <= end; }
  bool operator==(const Span &) const = default;
};

inline Span only(TokenIndex token) { return {token, token + 1}; }

/// A word of the dialect. Each is one token here, although Clang saw what it stands for.
enum class Keyword : unsigned char {
  None,
  Strong,
  Weak,
  Autoreleasing,
  Unretained,
  Block,
  Bridge,
  BridgeRetained,
  BridgeTransfer,
  Pool,
  Finally,
  Respelled, ///< `@try`, `@catch`, `@throw`, or the dots of `catch (...)`. `text` is its C++ spelling.
  Annotation,
  ManualFile,
};

inline bool isQualifier(Keyword keyword) { return keyword >= Keyword::Strong && keyword <= Keyword::Unretained; }

inline constexpr unsigned noExpansion = ~0U;

struct Token {
  std::string_view text;
  Range range;                      ///< Where it is written. For a token out of a macro's body: that macro's use.
  unsigned expansion = noExpansion; ///< The outermost macro use that produced it.
  bool isWritten = true;            ///< `range` holds this very token.
  bool hasSpaceBefore = false;
  bool startsMacroLine = false;  ///< It begins a continued line of a macro's definition.
  bool isClangAttribute = false; ///< Written in Clang's way. `text` is the dialect's.
  Keyword keyword = Keyword::None;
};

/// A use of a macro that is not itself inside one.
struct Expansion {
  Range range;
  Span tokens;
  std::vector<Range> arguments;
  bool quotesArguments = false; ///< Some macro involved has `#` or `##`, so edits in arguments could show.
};

struct TokenStream {
  std::vector<Token> tokens; ///< Each file's are together, in order.
  std::vector<Span> files;   ///< By `FileIndex`.
  std::vector<Expansion> expansions;

  const Token &operator[](TokenIndex index) const { return tokens[index]; }
  bool is(TokenIndex index, std::string_view text) const { return index < tokens.size() && tokens[index].text == text; }
  /// The bytes that a span stands for: where it is written, else the macro uses that it comes from.
  Range rangeOf(Span span) const;
  /// The token that closes the bracket at `open`.
  TokenIndex closing(TokenIndex open) const;
  /// The span on one line, for messages.
  std::string spell(Span span, size_t longest = 60) const;
};

} // namespace arc::rewriter
