// Finds the lines that only the output has: in braces that gain statements, and in macros that are expanded.
#pragma once

#include "model/edit.h"

#include <map>

namespace arc::rewriter {

/// The tokens that start a line only in the output, each with how much deeper it is indented than its source line.
using NewLines = std::map<TokenIndex, int>;

NewLines unfold(const std::vector<Fold> &folds, const std::vector<const Edit *> &edits);

/// Gives a line of its own to each such statement that becomes several.
void separate(const std::vector<Crowded> &crowded, const std::vector<const Edit *> &edits, NewLines &lines);

/// Gives an expanded macro the lines of its definition.
void addMacroLines(const TokenStream &tokens, Span expansion, NewLines &lines);

} // namespace arc::rewriter
