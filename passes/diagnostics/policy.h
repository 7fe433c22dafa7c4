// Which warnings are shown, and which count as errors.
#pragma once

#include "model/result.h"

#include <map>
#include <set>

namespace arc::rewriter {

struct WarningPolicy {
  bool silencesAll = false;
  bool allAreErrors = false;
  std::set<Problem> disabled{Problem::UnheldReceiver};
  std::map<Problem, Severity> severities;

  /// Takes what follows `-W`: `error`, `no-error`, `NAME`, `no-NAME`, `error=NAME` or `no-error=NAME`. The `arc-` of
  /// a name is optional, and `all` and `extra` ask for what is on by default. False if it names no warning.
  bool add(std::string_view option);
};

/// Removes the warnings on lines that have the comment `arc-ignore` or `arc-ignore(NAME, ...)`.
void dropIgnoredWarnings(Result &result);

/// Removes ignored and disabled warnings and promotes the others as asked. An error takes the outputs away.
void applyPolicy(const WarningPolicy &policy, Result &result);

} // namespace arc::rewriter
