// Every read of a weak variable, with what is done to the value and which earlier read it relies on.
#pragma once

#include "checks/program.h"

namespace arc::rewriter::checks {

struct WeakRead {
  Position position; ///< Of `slot`.
  const clang::Expr *slot;
  bool isThroughGetter = false; ///< Then `slot` is the call, and only a test says that it may be null.
  bool isDereferenced = false;
  /// A test, a strong copy or an owner in sight says that it is not null.
  bool isVouchedFor = false;
  /// The earlier read of the same variable whose outcome this one takes for granted, or null.
  const WeakRead *reliesOn = nullptr;
  bool isTest = false;
};

/// In order of position.
std::vector<WeakRead> findWeakReads(const Program &program);

/// The `->`, `*` or call of a block that needs the value at `position` not to be null, or `nowhere`.
Position dereferenceOf(const Index &index, Position position);

/// True if the value is only compared, or tested for null.
bool isOnlyTested(const Index &index, Position position);

} // namespace arc::rewriter::checks
