// The lines that a fix would change, before and after.
#pragma once

#include "model/diagnostic.h"

namespace arc::rewriter {

/// Whole lines, without the last one's ending.
struct Excerpt {
  std::string text;
  std::vector<std::pair<unsigned, unsigned>> changes; ///< Offsets in `text` of what is removed, or inserted.
};

struct Hunk {
  Range firstChange;
  Excerpt before, after;
};

/// One hunk for each run of adjacent lines, in order.
std::vector<Hunk> previewOf(const Fix &fix, std::span<const SourceFile> files);

} // namespace arc::rewriter
