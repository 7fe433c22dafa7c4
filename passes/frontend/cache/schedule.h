// Says when a file gets to see each declaration of the library, which holds more headers than it includes.
#pragma once

#include "frontend/cache/library.h"
#include "frontend/cache/survey.h"

namespace arc::rewriter {

/// Time is counted in *own* pieces: those of the survey that the library lacks, and that are therefore parsed.
class Schedule {
public:
  using Time = uint32_t;
  static constexpr Time never = UINT32_MAX;

  Schedule(const Library &library, const Survey &survey);

  /// From when on lookup finds what `decl` declares: 0 unless it is the library's.
  Time whenDeclared(const clang::Decl *decl) const;
  /// From when on this very declaration is there, which matters if it is a definition.
  Time whenWritten(const clang::Decl *decl) const;

  /// Differs wherever the parses would.
  uint64_t key() const;

  std::vector<uint64_t> ownPieces;
  Time lastInclude = 0;     ///< When the last piece of the library arrives.
  llvm::StringRef obstacle; ///< Why the library does not fit the file, if the survey shows that already.

private:
  const Library &library;
  std::vector<Time> pieceTimes, entityTimes;
};

} // namespace arc::rewriter
