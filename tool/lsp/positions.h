// Places as the protocol spells them: URIs, and lines and UTF-16 columns from 0.
#pragma once

#include "lsp/transport.h"
#include "model/source.h"

namespace arc::rewriter::lsp {

/// Nothing unless it is a `file:` URI of this machine.
std::optional<std::string> pathOf(std::string_view uri);
std::string uriOf(std::string_view path);

/// Converts between positions and the byte offsets of a text, which must outlive it.
class Positions {
public:
  explicit Positions(std::string_view text);

  /// A position past the end of its line, or of the text, means that end.
  unsigned offsetOf(const Json &position) const;
  Json positionOf(unsigned offset) const;
  Json rangeOf(unsigned begin, unsigned end) const;
  unsigned lineOf(unsigned offset) const;

private:
  std::string_view text;
  std::vector<unsigned> lineStarts;
};

} // namespace arc::rewriter::lsp
