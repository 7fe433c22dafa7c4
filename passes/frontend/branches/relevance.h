// Which conditional text can change what the rewriter writes.
#pragma once

#include "frontend/branches/outline.h"
#include "model/result.h"

#include <map>

namespace arc::rewriter {

/// Which conditionals are followed.
enum class Breadth {
  Everything,
  UsedMacros,     ///< Rewritten files, and the definitions of the macros and aliases that they use.
  RewrittenFiles, ///< Other files may then hold what only their own compiler can read.
  Includes,       ///< Where no file has to do with objects, only a further one can bring some.
};

/// A user's file, with all its inclusions.
struct OutlinedFile {
  const SourceFile &source;
  std::vector<FileIndex> inclusions;
  Outline outline;
  /// It is rewritten, and is more than a library that happens to include the runtime's header.
  bool seesObjects = false;
};

class Relevance {
public:
  explicit Relevance(const Result &result);

  bool matters(const OutlinedFile &file, const Content &content, Breadth breadth) const;
  /// The first place where GCC's version decides a type or a constant outside any `#if`. Clang claims an old one.
  Range findVersionInCode() const;
  /// False if no branch of any of the files can have to do with objects or blocks.
  bool mayMeetObjects() const;

  std::map<std::string, OutlinedFile> files; ///< By path.

private:
  void findFilesThatSeeObjects();
  void findUsedWords();
  bool definesUsedMacro(const Content &content) const;
  bool definesUsedType(const OutlinedFile &file, const Content &content) const;

  const Result &result;
  llvm::StringSet<> usedWords; ///< In the code of rewritten files, directly or through macros.
};

} // namespace arc::rewriter
