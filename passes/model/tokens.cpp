#include "model/tokens.h"

namespace arc::rewriter {

Range TokenStream::rangeOf(Span span) const {
  const Token &first = tokens[span.begin], &last = tokens[span.empty() ? span.begin : span.last()];
  if (first.expansion == last.expansion && first.range.begin <= last.range.begin)
    return {first.range.file, first.range.begin, last.range.end};
  auto outer = [&](const Token &token) {
    return token.expansion == noExpansion ? token.range : expansions[token.expansion].range;
  };
  return {first.range.file, outer(first).begin, outer(last).end};
}

TokenIndex TokenStream::closing(TokenIndex open) const {
  int depth = 0;
  for (TokenIndex at = open; at < tokens.size(); ++at) {
    std::string_view text = tokens[at].text;
    if (text == "(" || text == "[" || text == "{")
      ++depth;
    else if ((text == ")" || text == "]" || text == "}") && --depth == 0)
      return at;
  }
  return open;
}

std::string TokenStream::spell(Span span, size_t longest) const {
  std::string text;
  for (TokenIndex at = span.begin; at < span.end; ++at) {
    if (text.size() > longest) return text + "...";
    if (at != span.begin && tokens[at].hasSpaceBefore) text += ' ';
    text += tokens[at].text;
  }
  return text;
}

} // namespace arc::rewriter
