// What the rewriter made of one translation unit.
#pragma once

#include "model/diagnostic.h"
#include "model/plan.h"
#include "model/template-facts.h"

#include <map>
#include <memory>

namespace arc::rewriter {

/// A stretch of output, up to the next segment.
struct Segment {
  unsigned output = 0;
  unsigned source = 0;   ///< Where it was copied from, or the place that caused it.
  bool isCopied = false; ///< Byte for byte, so that offsets inside it correspond.
};

struct Output {
  std::string text;
  std::vector<Segment> segments; ///< In output order.

  /// Adds generated lines after all that comes from the file.
  void append(std::string_view lines, const SourceFile &file) {
    if (lines.empty()) return;
    segments.push_back({static_cast<unsigned>(text.size()), static_cast<unsigned>(file.text.size()), false});
    for (char byte : lines) byte == '\n' ? text += file.lineEnding() : text += byte;
  }
};

/// What one translation unit knows about a class. Two of them may disagree.
struct ClassSighting {
  std::string name; ///< Fully qualified.
  Range range;
  bool isManaged = false; ///< Otherwise only an unmarked forward declaration was seen.
};

struct InputSummary;

struct Result {
  std::vector<SourceFile> files; ///< The main file, the user's headers, and system headers that diagnostics point into.
  std::vector<Output> outputs;   ///< One for each file; empty if there were errors.
  std::vector<Diagnostic> diagnostics;
  Plan plan;
  std::shared_ptr<const InputSummary> summary; ///< Null unless the output is to be checked.
  std::vector<ClassSighting> classes;
  std::map<std::string, std::string> settledTexts; ///< What Clang was shown; see `Job::settledTexts`.
  TemplateFacts facts;                             ///< Empty unless the job shares them.
  bool mayRecycle = false;                         ///< The output compiles with `ARC_RECYCLES`.
  bool isPlanned = false; ///< Clang accepted the code, so the checks ran and the plan is filled.

  bool isChanged(FileIndex file) const { return files[file].isRewritten() && outputs[file].text != files[file].text; }
};

} // namespace arc::rewriter
