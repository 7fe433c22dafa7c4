// What is alive at each point of a function, as a tree: a region lasts from a declaration to the end of its scope.
//
// clang::CFG can list the variables that end at each exit, but that takes locals times exits. Here an edge of the graph
// ends the regions between those of its two ends.
#pragma once

#include "semantics/unit.h"
#include "verify/balance/holdings.h"

namespace arc::rewriter {

using RegionIndex = unsigned;
inline constexpr RegionIndex outermostRegion = 0;

struct Region {
  enum class Kind {
    Function,
    Owner,
    Destructor, ///< C++ ends something here, so no call that is written before it may end what is further out.
    Try,
    FinallyBody,
  };
  /// What must begin an owner.
  enum class Opening { Needed, Forbidden, Optional };

  Kind kind = Kind::Function;
  RegionIndex outer = outermostRegion;
  RegionIndex last = outermostRegion; ///< The regions inside it follow it, up to this one.
  const clang::Stmt *scope = nullptr; ///< Regions that end together have the same.
  TokenIndex token = 0;               ///< An owner's name; the last brace of what a try covers.

  llvm::StringRef name; ///< Of an owner's variable, if it has one.
  Call closing = Call::Release;
  Opening opening = Opening::Optional;
  const Holding *holding = nullptr;

  /// How far an exception from here can get. Empty if it ends the program.
  std::optional<RegionIndex> unwindsTo;
  RegionIndex barrier = outermostRegion;   ///< The nearest try, from here outwards, that a jump leaves in two legs.
  RegionIndex unguarded = outermostRegion; ///< The nearest owner that only a written call can end.
};

class Regions {
public:
  /// `code` is a function with a body, or a block.
  Regions(const Unit &unit, const Holdings &holdings, const clang::Decl *code);

  bool encloses(RegionIndex outer, RegionIndex inner) const { return outer <= inner && inner <= all[outer].last; }
  /// Where a `return`, `break`, `continue` or `goto` goes.
  RegionIndex targetOf(const clang::Stmt *jump) const;

  /// Where something starts, and where the code after it, or in it, does.
  struct Passage {
    RegionIndex before = outermostRegion, after = outermostRegion;
  };

  std::vector<Region> all;
  RegionIndex entry = outermostRegion;
  /// For statements, and for the expressions that are evaluated and may be steps.
  llvm::DenseMap<const clang::Stmt *, Passage> statements;
  llvm::DenseMap<const clang::Decl *, Passage> declarations;
  std::vector<const Holding *> borrowed;

private:
  class Builder;
  llvm::DenseMap<const clang::Stmt *, RegionIndex> loopTargets;
};

/// Whether the code names a variable.
bool mentions(const clang::Stmt *code, llvm::StringRef name);

} // namespace arc::rewriter
