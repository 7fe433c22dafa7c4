// The ways in which control can leave each region, as clang::CFG has them.
#pragma once

#include "verify/balance/regions.h"
#include "verify/balance/throws.h"

namespace arc::rewriter {

struct Paths {
  struct Ways {
    bool reachesScopeEnd = false;
    /// A step whose exception would pass it: by the declarations, and by the bodies too.
    clang::SourceLocation declaredThrow, certainThrow;
  };

  std::vector<Ways> ways;                 ///< For each region.
  std::vector<const clang::Stmt *> jumps; ///< Each `return`, `break`, `continue` and `goto` that can be reached.
};

Paths pathsOf(const clang::CFG &graph, const Regions &regions, Throws &throws);

} // namespace arc::rewriter
