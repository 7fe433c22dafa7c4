// Shows a library's own functions in place of the runtime's, where the type of an operation's subject is known.
#pragma once

#include "model/edit.h"
#include "semantics/unit.h"

namespace arc::rewriter {

class OwnCalls {
public:
  explicit OwnCalls(const Unit &unit) : unit(unit) {}

  /// For a managed expression, or the name of a managed variable.
  void noteType(Range source, clang::QualType type);
  /// Once every operation is planned.
  void nameOperations(Draft &draft) const;

private:
  struct Subject {
    const Profile *profile = nullptr; ///< Null if they differ, as within one use of a macro.
    bool isRootItself = false;
  };

  /// Empty if it cannot be named without doubt.
  std::string referenceTo(const std::string &name, const Profile &profile) const;

  const Unit &unit;
  std::map<Range, Subject> subjects;
};

} // namespace arc::rewriter
