// The parser cannot read a compiler's precompiled header, so it is given the header that this was made from.
#pragma once

#include "support/compiler-command.h"

#include <llvm/Support/Error.h>

namespace arc::rewriter {

/// The absolute path of each precompiled header, and that of its source.
using PrecompiledOrigins = std::map<std::string, std::string>;

/// If the command precompiles a header into another folder, as Meson's do, leaves the header's path beside the result.
llvm::Error noteOriginOfPrecompiled(const CompilerCommand &command);

/// The parser's flags for a command that runs in `directory`, with headers in place of precompiled ones.
std::vector<std::string> parserFlagsWithHeaders(const CompilerCommand &command, const std::string &directory = {},
                                                const PrecompiledOrigins &known = {});

} // namespace arc::rewriter
