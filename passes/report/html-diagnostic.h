// A warning or an error on the page.
#pragma once

#include "report/html-addresses.h"

namespace arc::rewriter {

/// The message, notes that link to their lines, and each fix as before and after. The ranges index `files`.
std::string diagnosticHtml(const Diagnostic &diagnostic, std::span<const SourceFile> files, const Addresses &addresses,
                           std::string_view attributes = "");

/// `warning` or `error`.
std::string_view severityOf(const Diagnostic &diagnostic);

} // namespace arc::rewriter
