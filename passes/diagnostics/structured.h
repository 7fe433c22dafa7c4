// Diagnostics for other programs to read. Bytes that are not UTF-8 become U+FFFD.
#pragma once

#include "model/diagnostic.h"

namespace arc::rewriter {

/// The format is described in docs/commands.md.
std::string diagnosticsAsJson(std::span<const Diagnostic> diagnostics, std::span<const SourceFile> files);

/// SARIF 2.1.0. Files under `baseDirectory` get relative addresses. Code scanning wants a place for each result, so a
/// diagnostic without one is put at the start of the file whose path `subjects` has at the same index.
std::string diagnosticsAsSarif(std::span<const Diagnostic> diagnostics, std::span<const SourceFile> files,
                               std::string_view toolVersion, std::string_view baseDirectory,
                               std::span<const std::string> subjects = {});

} // namespace arc::rewriter
