// Diagnostics for other programs to read. Bytes that are not UTF-8 become U+FFFD.
#pragma once

#include "model/diagnostic.h"

namespace arc::rewriter {

/// The format is described in docs/commands.md.
std::string diagnosticsAsJson(std::span<const Diagnostic> diagnostics, std::span<const SourceFile> files);

/// SARIF 2.1.0. Files under `baseDirectory` get relative addresses.
std::string diagnosticsAsSarif(std::span<const Diagnostic> diagnostics, std::span<const SourceFile> files,
                               std::string_view toolVersion, std::string_view baseDirectory);

} // namespace arc::rewriter
