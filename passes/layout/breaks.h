// Where a line that is too long, or has too many runtime calls, is broken.
#pragma once

#include "layout/lines.h"

namespace arc::rewriter {

struct LineBreak {
  size_t word = 0;     ///< The first of the new line.
  unsigned levels = 0; ///< How much deeper than the original it is indented.
};

/// The last line must have room for `trailing` more columns. `levelWidth` is that of one level of indentation.
std::vector<LineBreak> breaksOf(const Line &line, unsigned indentation, unsigned levelWidth, unsigned trailing);

} // namespace arc::rewriter
