// New texts for some of the user's files, which are tried out in memory and then written all or not at all.
#pragma once

#include "driver/session.h"

namespace arc::rewriter {

struct Revision {
  /// Rewrites the job as it would be with these texts.
  Result analyse(const Session &session, Task job) const;
  /// Fails, and changes nothing, if a file no longer has the text that it was revised from.
  llvm::Error write() const;
  /// A patch for `patch -p1` in the current folder.
  llvm::Expected<std::string> diff() const;

  std::map<std::string, std::string> originals, texts; ///< By real path.
};

} // namespace arc::rewriter
