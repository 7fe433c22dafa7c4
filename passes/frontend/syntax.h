// How Clang is set up for each syntax. A parse and the precompiled headers that it starts from must agree on this.
#pragma once

#include "frontend/invocation.h"

namespace arc::rewriter {

/// The line of Clang's predefines that ends its own macros.
inline constexpr std::string_view commandLineMarker = "# 1 \"<command line>\"";

std::string predefinesFor(Syntax syntax, std::string clangPredefines);

void allowSyntax(Syntax syntax, clang::DiagnosticsEngine &engine);

} // namespace arc::rewriter
