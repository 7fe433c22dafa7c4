// Asks the compiler that will build the output which lines of the user's files it reads.
#pragma once

#include "frontend/branches/outline.h"
#include "model/options.h"

#include <optional>
#include <set>

namespace arc::rewriter {

/// What the real compiler's preprocessor made of one translation unit.
class RealPreprocessing {
public:
  /// Nothing if the compiler cannot be run, or refuses the file. Conditionals inside a macro's arguments show only if
  /// it `leavesMacros`, which GCC does less reliably.
  static std::optional<RealPreprocessing> run(const Job &job, bool leavesMacros);

  /// The offsets of the lines from which something came, in any inclusion. Nothing if the file was not read.
  std::optional<std::set<unsigned>> linesRead(const SourceFile &file, const Outline &outline) const;

private:
  /// A line of output, or a marker that gives the next one's number.
  struct Event {
    enum class Kind { Enter, Return, Marker, Rename, Blank, Text };

    Kind kind;
    unsigned number = 0;
  };

  void read(llvm::StringRef output, const Job &job);

  std::map<std::string, std::vector<Event>> eventsByPath;
};

} // namespace arc::rewriter
