// One file on the page: its two texts side by side, with their calls and diagnostics.
#pragma once

#include "diagnostics/log.h"
#include "report/html-addresses.h"

namespace arc::rewriter {

struct PageFile {
  const ReportedFile &file;
  size_t section;
  std::vector<const Diagnostic *> diagnostics; ///< Of the log, from whichever source includes the file.
};

std::string sectionHtml(const PageFile &shown, const DiagnosticLog &log, const Addresses &addresses);

/// "1 error, 2 warnings", in their colours. Empty if there are none.
std::string diagnosticCountsHtml(const PageFile &shown);

} // namespace arc::rewriter
