// Whether an object has an owner besides the one in sight. When in doubt, it has.
#pragma once

#include "checks/program.h"

namespace arc::rewriter::checks {

class Owners {
public:
  /// The runtime's factories leave their results in the pool, which may or may not count as an owner.
  explicit Owners(const Program &program, bool poolsOwn = false) : program(program), poolsOwn(poolsOwn) {}

  /// True for an object that the expression has just made, and that nothing else owns.
  bool isFresh(const clang::Expr *expr, unsigned depth = 0);
  /// The first use of a variable that may give its object another owner, or `nowhere`.
  Position firstSharingUse(const clang::ValueDecl *variable);
  /// True if the value goes to a weak or unretained slot, or to a pointer that is not managed.
  bool isUnowning(const Transfer &transfer) const;
  /// True if what is done with the value at this position may give its object another owner.
  bool mayShare(Position value);
  /// True if each object that the variable or member is seen to be given is new, and there is one.
  bool isGivenOnlyFresh(const clang::ValueDecl *holder);
  /// False if it is seen to be given an object that another member, element or global has, or to give its own to one.
  bool seemsSoleOwner(const clang::ValueDecl *holder);

private:
  /// What it is initialised with and assigned.
  std::vector<const clang::Expr *> valuesOf(const clang::ValueDecl *holder);
  bool sharesThis(const clang::FunctionDecl *method);
  bool isFreshResult(const Invocation &call, unsigned depth);
  bool isFreshReturn(const clang::Expr *result, unsigned depth);

  const Program &program;
  bool poolsOwn;
  std::optional<std::multimap<const clang::ValueDecl *, const clang::Expr *>> memberInitialisers;
  llvm::DenseMap<const clang::ValueDecl *, bool> freshHolders, soleOwners;
  llvm::DenseMap<const Body *, bool> factories;
  llvm::DenseMap<const clang::Decl *, Position> sharingUses;
};

/// True if the value becomes a `void *` argument that a library takes for data, with no cast to say who owns it.
bool isUntypedData(const Program &program, Position value);

} // namespace arc::rewriter::checks
