// A closure that escapes from a function may refer to an argument, or to `this`. The callers say how long those live.
#pragma once

#include "checks/analysis/escapes.h"
#include "checks/analysis/owners.h"

namespace arc::rewriter::checks {

/// A call that lends something which dies before the closure is done with it.
struct ShortLoan {
  Escape escape;
  Position call;
  Position scope; ///< With whose end it dies.
  std::string whatEnds;
};

struct Loans {
  std::optional<ShortLoan> tooShort;
  bool areAllLongEnough = false; ///< There are calls, and this unit sees each one that it needs to.
};

class Lenders {
public:
  Lenders(const Program &program, Escapes &escapes)
      : program(program), index(program.index), escapes(escapes), owners(program) {}

  /// `parameter` is null for `this`. `inner` is how the closure escapes from `callee`.
  Loans judge(const Body &callee, const clang::ParmVarDecl *parameter, llvm::ArrayRef<Escape> inner,
              unsigned depth = 0);

  void explain(const ShortLoan &loan, Diagnostic &diagnostic) const;

private:
  /// How long a caller keeps what it lends.
  struct Life {
    Position scope;
    std::string whatEnds;    ///< Empty if it may live on.
    bool isVariable = false; ///< It lives by value under a name, so the caller may well know what it is doing.
  };

  Loans judgeCall(Position site, const clang::Expr *lent, bool isReferred, llvm::ArrayRef<Escape> inner,
                  unsigned depth);
  Life lifeOf(const clang::Expr *lent, bool isReferred, Position site);
  std::optional<Escape> storedInLongerLived(Position site, llvm::ArrayRef<Escape> inner, Position scope) const;

  const Program &program;
  const Index &index;
  Escapes &escapes;
  Owners owners;
};

} // namespace arc::rewriter::checks
