#pragma once

#include <memory>
#include <string>
#include <vector>

namespace arc::rewriter {

class Preamble;

/// What an editor keeps for one file between runs, so that its headers are parsed only when they change.
struct PreambleCache {
  std::shared_ptr<const Preamble> preamble;
  std::vector<std::string> headers; ///< The real paths of the user's headers in it.
  unsigned builds = 0;              ///< How often there was none to reuse.
};

} // namespace arc::rewriter
