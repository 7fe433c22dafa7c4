// What must happen on the way out of a function's scopes, as a stack that remembers every state it had.
#pragma once

#include "model/edit.h"

#include <map>

namespace arc::rewriter {

/// Names one state of the stack: that cleanup and all that enclose it.
using CleanupIndex = unsigned;
inline constexpr CleanupIndex noCleanups = 0;

/// Where a statement stands, for whoever adds statements around it.
struct Placement {
  Break line{0}; ///< Starts a line like the statement's own.
  /// Set for the unbraced body of an `if` or a loop: that statement's first token.
  std::optional<TokenIndex> owner;
  bool isLast = false; ///< In its braces, so that no jump can pass a variable declared here.
};

/// Puts braces around statements that replace one.
Text braced(const Placement &placement, const Text &statements);

struct Cleanup {
  enum class Kind {
    Release,
    DestroyWeak,
    PoolPop,
    DestroyBlock, ///< A stack block's frame. Its destructor is its guard.
    Destructor,   ///< C++ runs it, so nothing further out can be written before the exit.
    Shadow,       ///< A declaration that hides the variable of the cleanup `other`.
    Barrier,      ///< A try that exits must leave in two steps. `other` is its index.
  };

  Kind kind = Kind::Destructor;
  std::string variable;
  Span declaration;
  bool forbidsEntry = false; ///< No jump may pass the declaration.
  unsigned other = 0;

  std::string guard;                  ///< The guard's name, should it need one.
  std::optional<EditIndex> guardEdit; ///< The guard is appended to this edit.
  Break line{0};
  std::optional<OperationIndex> partner; ///< What it undoes.
  std::optional<Provenance> origin;      ///< What it balances, if it has no partner.
  std::string dropped;                   ///< Why `-O` leaves it out.

  CleanupIndex outer = noCleanups;
  unsigned depth = 0;
  unsigned writable = 0; ///< How many calls in a row, from here outwards, an exit could write.
  bool mayUnwind = false, isSkipped = false;
  std::string cannotUnwind; ///< Set where only `-O` knows that a step does not throw: why.
  bool isIdle = true;       ///< Nothing runs from here outwards.
  TokenIndex scopeEnd = 0;

  bool isCall() const { return kind <= Kind::DestroyBlock; }
};

class CleanupStack {
public:
  CleanupIndex push(Cleanup cleanup);
  /// Closes a scope that ends at the token `end`.
  void popTo(CleanupIndex state, TokenIndex end);
  /// Notes that a declaration here may hide a variable that has a cleanup.
  void declare(std::string_view name);
  /// Notes that an exception may pass every cleanup from here out to `limit`.
  void unwindTo(CleanupIndex limit);
  /// Notes that one would, but for what `-O` has found.
  void spareTo(CleanupIndex limit, const std::string &why);

  CleanupIndex top() const { return current; }
  /// The cleanup of the innermost variable of this name that has one.
  CleanupIndex find(std::string_view name) const { return std::prev(visible.upper_bound(name))->second; }
  CleanupIndex commonState(CleanupIndex left, CleanupIndex right) const;
  /// A declaration that a jump between the two states would pass.
  const Cleanup *findEntered(CleanupIndex from, CleanupIndex to) const;

  Cleanup &operator[](CleanupIndex index) { return cleanups[index]; }
  const Cleanup &operator[](CleanupIndex index) const { return cleanups[index]; }
  CleanupIndex size() const { return cleanups.size(); }

private:
  std::vector<Cleanup> cleanups{1};
  std::multimap<std::string, CleanupIndex, std::less<>> visible;
  CleanupIndex current = noCleanups;
};

} // namespace arc::rewriter
