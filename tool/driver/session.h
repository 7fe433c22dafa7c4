// One run of a command: it takes jobs through the rewriter and speaks to the user.
#pragma once

#include "diagnostics/log.h"
#include "driver/settings.h"
#include "model/preamble-cache.h"
#include "model/result.h"
#include "support/task.h"

#include <llvm/Support/Error.h>

namespace arc::rewriter {

/// "1 error", "2 errors".
std::string counted(size_t count, const char *noun);

class Session {
public:
  explicit Session(Settings settings);

  /// Rewrites with the settings' options and warnings. It prints nothing, and may run on several threads at once.
  /// An editor, which gives a preamble, does not wait for the check of the output.
  Result analyse(Task job, PreambleCache *preamble = nullptr) const;
  /// Leaves the call of `verify` to the caller, and completes the job for it.
  Result analyseUnverified(Task &job, PreambleCache *preamble = nullptr) const;

  /// Reports the result's diagnostics, and keeps it for the views that the settings ask for.
  void publish(const Job &job, const Result &result);
  void report(const Diagnostic &diagnostic, std::span<const SourceFile> files);
  /// For a diagnostic whose ranges come from `log.import`.
  void report(Diagnostic diagnostic);
  /// Whether there was no error to report.
  bool succeeds(llvm::Error error);

  /// Writes a file whole or not at all, unless it is one of `inputs`. `-` is standard output.
  bool write(const std::string &path, llvm::StringRef text, std::span<const SourceFile> inputs);
  void refuseToOverwrite(const std::string &input);

  /// Writes the views, then the diagnostics that were held back for a structured format, or the count of those printed.
  ExitStatus finish();

  const Settings settings;
  DiagnosticLog log;
  /// Structured diagnostics then go to standard error.
  bool isStandardOutputTaken = false;

private:
  void printLast();
  void writeViews();

  std::vector<Result> published;
  std::vector<std::string> subjects; ///< For each diagnostic, the input that it came from. Empty if unknown.
  bool hasWrongUsage = false;
};

} // namespace arc::rewriter
