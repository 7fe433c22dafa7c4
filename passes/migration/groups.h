// Finds the classes that can only be converted together, and what stands in the way of each such group.
#pragma once

#include "migration/survey.h"

#include <optional>

namespace arc::rewriter::migration {

struct Group {
  ClassKeys classes; ///< The user's own, with all that derive from them.
  ClassKeys roots;   ///< Those that get the base.
  bool hasVirtualBase = false;
  /// The first obstacle, and the class that it is about if that is known. None if the group can be converted.
  std::optional<std::pair<ClassKey, Obstacle>> obstacle;
};

/// Only those that some smart pointer points to, and that are not managed yet.
std::vector<Group> groupsOf(const Survey &survey);

} // namespace arc::rewriter::migration
