// The rewriter's command line. arc-c++ hands its `--arc-` options to the same parser.
#pragma once

#include "model/options.h"

#include <optional>

namespace arc::rewriter {

enum ExitStatus { Done = 0, BadInput = 1, WrongUsage = 2 };

enum class DiagnosticsFormat { Text, Json, Sarif };

struct Settings {
  bool asksForViews() const { return !report.empty() || !page.empty() || dumpsTables; }
  bool printsAView() const { return report == "-" || page == "-" || dumpsTables; }

  std::string program;
  std::vector<std::string> files;
  std::vector<std::string> compilerFlags;
  std::string output, outputDirectory, root, buildDirectory;
  std::string report, page;
  unsigned jobCount = 0; ///< Zero for one on each core.
  bool mainFileOnly = false, check = false, fix = false, dumpsTables = false;
  Options options;
  std::vector<std::string> warningOptions; ///< What follows each `-W`.
  bool silencesWarnings = false;
  DiagnosticsFormat format = DiagnosticsFormat::Text;
  std::optional<bool> color; ///< Unset for colour on a terminal.
};

/// Says what is wrong and gives nothing on wrong usage. `--help` and `--version` end the process. Call it once.
std::optional<Settings> parseSettings(const std::string &program, std::vector<std::string> arguments);

/// The message for what follows a `-W` and names no warning.
std::string unknownWarning(const std::string &option);

/// Prints the message and returns `WrongUsage`.
ExitStatus usageError(std::string_view program, std::string_view message);

} // namespace arc::rewriter
