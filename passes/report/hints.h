// What an editor shows of the plan, in byte offsets of the original.
#pragma once

#include "report/reported-file.h"

namespace arc::rewriter {

struct Hint {
  unsigned site = 0;
  Range source;
  std::string label;
  std::string explanation; ///< Markdown.
};

/// One for each operation, in order, also for those that `-O` dropped.
std::vector<Hint> hintsOf(const ReportedFile &file);

/// What there is to say about closures, on hover. They have no label.
std::vector<Hint> remarksOf(const ReportedFile &file);

/// The call as it is shown at its site.
std::string labelOf(const Operation &operation, const SourceFile &source);

/// Where the reference comes from that an operation gives up.
struct Balance {
  std::string sentence; ///< "on line 3" completes it. Code stands between backticks.
  Range source;
  unsigned line = 0;
};
std::optional<Balance> balanceOf(const ReportedFile &file, const Operation &operation);

/// Where the closure lives and what it captures. Code stands between backticks.
std::string explain(const Closure &closure);

} // namespace arc::rewriter
