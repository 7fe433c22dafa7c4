// Which managed classes a unit has objects of that C++ destroys.
#pragma once

#include "semantics/unit.h"

namespace arc::rewriter {

class ByValueClasses {
public:
  explicit ByValueClasses(const Unit &unit) : unit(unit) {}

  /// True if the class, an instance of it, or a class derived from it, may live by value here. The first call walks
  /// the unit.
  bool contains(const clang::CXXRecordDecl *record);

private:
  friend class ByValueFinder;

  const Unit &unit;
  bool isWalked = false;
  llvm::DenseSet<const clang::CXXRecordDecl *> classes;
};

} // namespace arc::rewriter
