#pragma once

#include "model/options.h"

namespace arc::rewriter {

/// A job, with what the build asks of its warnings. The command line has the last word.
struct Task : Job {
  std::vector<std::string> warningOptions; ///< What follows each `-W`.
  bool silencesWarnings = false;
};

} // namespace arc::rewriter
