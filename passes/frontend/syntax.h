// How Clang is set up for each syntax. A parse and the precompiled headers that it starts from must agree on this.
#pragma once

#include "frontend/invocation.h"

#include <clang/AST/ASTConsumer.h>

namespace arc::rewriter {

/// The line of Clang's predefines that ends its own macros.
inline constexpr std::string_view commandLineMarker = "# 1 \"<command line>\"";

std::string predefinesFor(Syntax syntax, std::string clangPredefines);

void allowSyntax(Syntax syntax, clang::DiagnosticsEngine &engine);

/// The one place for hooks into the parser. It sees a precompiled declaration only while that is being precompiled.
std::unique_ptr<clang::ASTConsumer> consumerFor(Syntax syntax, clang::CompilerInstance &compiler);

} // namespace arc::rewriter
