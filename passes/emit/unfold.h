// Spreads braces that stand on one line over several, once statements are added between them.
#pragma once

#include "model/edit.h"

#include <map>

namespace arc::rewriter {

/// The tokens that start a line only in the output, each with how much deeper it is indented than its source line.
using NewLines = std::map<TokenIndex, int>;

NewLines unfold(const std::vector<Fold> &folds, const std::vector<const Edit *> &edits);

} // namespace arc::rewriter
