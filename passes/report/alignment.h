// Which lines of the original and of the output belong side by side.
#pragma once

#include "report/reported-file.h"

#include <map>

namespace arc::rewriter {

/// Line numbers start at 1. 0 leaves that side empty.
struct Row {
  unsigned original = 0, rewritten = 0;

  bool operator==(const Row &) const = default;
};

/// Every line of both texts once, in order. A line stands beside the first one that holds text copied from it.
std::vector<Row> alignLines(const ReportedFile &file);

/// The place in the output of an offset in the original: that of its copy, else of the text that replaces it, else the
/// end of the nearest copy before it.
class OffsetMap {
public:
  explicit OffsetMap(const ReportedFile &file);
  unsigned toRewritten(unsigned offset) const;

private:
  struct Copy {
    unsigned source, output, length;
  };
  std::vector<Copy> copies; ///< By source.
  std::map<unsigned, unsigned> firstCausedBy;
};

/// The output's segments, each with its end.
struct Stretch : Segment {
  unsigned outputEnd = 0;
};
std::vector<Stretch> stretchesOf(const ReportedFile &file);

} // namespace arc::rewriter
