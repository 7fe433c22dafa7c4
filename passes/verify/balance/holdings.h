// The plan's operations, sorted by the variable or pool that they serve and by the way out that they stand on.
#pragma once

#include "frontend/clang-ast.h"
#include "model/plan.h"

namespace arc::rewriter {

using Operations = llvm::SmallVector<const Operation *, 1>;

inline bool runs(const Operation *operation) { return operation->dropped.empty(); }

/// What the plan does for one owner: a plain strong or weak variable, a consumed `this`, or a pool.
struct Holding {
  Operations openings, guards;
  Operations atScopeEnd, atJumps;

  /// `-O` has left out its retain, so it owns nothing.
  bool isBorrowed() const { return !openings.empty() && !runs(openings.front()); }
  bool isGuarded() const { return llvm::any_of(guards, runs) || (!openings.empty() && openings[0]->duty->guardsPool); }
};

/// A stretch of a way out: from its jump, or from the end of a try that it had to leave first. There, the jumps that
/// go to the same place share one stretch.
struct Leg {
  TokenIndex start = 0;
  std::string_view keyword, label;

  static Leg of(const TokenStream &tokens, TokenIndex jump, std::optional<TokenIndex> afterTry);
  auto operator<=>(const Leg &) const = default;
};

class Holdings {
public:
  Holdings(const TokenStream &tokens, const Plan &plan);

  /// Null unless the plan has an operation for this owner, or says that it is a plain variable.
  const Holding *find(TokenIndex owner) const;
  /// Has no operations if the plan has forgotten it.
  const Holding &of(TokenIndex owner) const;
  bool hasOwnerIn(Span span) const;

  /// In the order in which they run.
  llvm::ArrayRef<const Operation *> on(const Leg &leg) const;
  bool dropsRetainIn(Range range) const;

private:
  std::map<TokenIndex, Holding> owners;
  std::map<Leg, Operations> legs;
  std::set<std::pair<FileIndex, unsigned>> droppedRetains;
  Holding nothing;
};

} // namespace arc::rewriter
