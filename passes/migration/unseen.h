// Smart pointers that are not in Clang's tree, and so are found by their tokens.
#pragma once

#include "migration/survey.h"

namespace arc::rewriter::migration {

struct UnseenPointer {
  unsigned begin = 0, pointee = 0, closing = 0; ///< The offsets of `std::`, of the type in the brackets, and of `>`.
  bool isInExplicitInstantiation = false;
};

/// Those that point to a class with one of these names, which have no qualifiers.
std::vector<UnseenPointer> smartPointersIn(const std::string &text, const std::set<std::string, std::less<>> &names);

} // namespace arc::rewriter::migration
