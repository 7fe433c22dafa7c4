// Tidies the lines that the rewriter changed: breaks long and dense ones, and lines their comments up again.
#pragma once

#include "model/result.h"

namespace arc::rewriter {

/// A use of a macro in the output. No directive can stand in it.
struct MacroText {
  unsigned begin = 0, end = 0;
  bool mayBeQuoted = false; ///< A new space in it could show in a string.
};

struct LayoutInput {
  const SourceFile &source;
  std::string indentUnit;
  bool keepsLineNumbers = false;
  std::vector<MacroText> macroUses; ///< In order.
};

/// `places` are ranges of the output's text, which move with it.
void layOut(Output &output, const LayoutInput &input, const std::vector<Range *> &places);

} // namespace arc::rewriter
