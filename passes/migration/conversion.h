// The new texts of a program's files, for some of its groups of classes.
#pragma once

#include "migration/groups.h"

#include <span>

namespace arc::rewriter::migration {

struct Conversion {
  Texts texts;                  ///< Only those that change.
  std::vector<Place> leftovers; ///< Code that no unit compiles, and that still has such a smart pointer.
};

Conversion convert(const Survey &survey, std::span<const Includes> units, std::span<const Group *const> groups);

} // namespace arc::rewriter::migration
