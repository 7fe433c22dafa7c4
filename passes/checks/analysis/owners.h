// Whether an object has an owner besides the one in sight. When in doubt, it has.
#pragma once

#include "checks/program.h"

namespace arc::rewriter::checks {

class Owners {
public:
  explicit Owners(const Program &program) : program(program) {}

  /// True for an object that the expression has just made, and that nothing else owns.
  bool isFresh(const clang::Expr *expr, unsigned depth = 0);
  /// The first use of a variable that may give its object another owner, or `nowhere`.
  Position firstSharingUse(const clang::ValueDecl *variable);
  /// True if the value goes to a weak or unretained slot, or to a pointer that is not managed.
  bool isUnowning(const Transfer &transfer) const;
  /// True if what is done with the value at this position may give its object another owner.
  bool mayShare(Position value);

private:
  bool sharesThis(const clang::FunctionDecl *method);
  bool isFreshResult(const Invocation &call, unsigned depth);
  bool isFreshReturn(const clang::Expr *result, unsigned depth);

  const Program &program;
  llvm::DenseMap<const Body *, bool> factories;
  llvm::DenseMap<const clang::Decl *, Position> sharingUses;
};

} // namespace arc::rewriter::checks
