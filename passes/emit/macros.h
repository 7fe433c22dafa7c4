// Decides what becomes of each macro use that edits reach into.
#pragma once

#include "model/edit.h"

#include <map>

namespace arc::rewriter {

struct EditedArgument {
  Range range;
  std::vector<Span> uses; ///< Each place in the expansion where the argument stands.
};

/// A macro use that some edit cuts. With no `arguments`, it has to be expanded.
struct CutMacro {
  std::vector<EditedArgument> arguments;
};

/// By index of expansion. The other uses are copied as they are written.
std::map<unsigned, CutMacro> findCutMacros(const std::vector<SourceFile> &files, const TokenStream &tokens,
                                           const std::vector<const Edit *> &edits);

} // namespace arc::rewriter
