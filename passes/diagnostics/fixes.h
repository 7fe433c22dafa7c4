// Applies fix-its to source text.
#pragma once

#include "model/diagnostic.h"

#include <map>

namespace arc::rewriter {

struct FixedSources {
  std::map<std::string, std::string> textsByPath;
  unsigned fixCount = 0;
};

/// Applies the first fix of each diagnostic. A fix that touches an earlier one, or a system header, is left out whole.
FixedSources applyFixes(std::span<const Diagnostic> diagnostics, std::span<const SourceFile> files);

} // namespace arc::rewriter
