// The strong references that a function's stores make between objects, its callees' included.
#pragma once

#include "checks/program.h"

namespace arc::rewriter::checks {

/// An object that a value keeps alive.
struct Held {
  Place place;
  const clang::Expr *closure = nullptr; ///< The lambda or block that captures it, if one does.
  std::optional<Captured> capture;
  Position through = nowhere; ///< Where a constructor stores it, if one does.
};

/// The slot `target` holds `held` strongly.
struct Hold {
  Place target;
  Held held;
  Position site;
  Position origin;          ///< The store itself, which may be in a callee.
  bool isInsertion = false; ///< `target` is a collection, and not a variable that is overwritten.
  bool isAlias = false;     ///< No store, but a local that is seen to be one of the elements of `target`.
  const clang::FunctionDecl *setter = nullptr; ///< Set if only this function's name says that `target` keeps it.
};

class Holds {
public:
  explicit Holds(const Program &program) : program(program) {}

  /// In order. Those of nested closures are not included.
  const std::vector<Hold> &of(const Body &body);
  /// True if `owner` keeps `slot` alive: each member on the way from one to the other owns the next.
  bool reaches(const Place &owner, const Place &slot) const;
  /// True if code after the hold, or its closure itself, may undo it.
  bool isUndone(const Hold &hold) const;

private:
  /// Those that a caller can see: between parameters and `this`, and still there at the end.
  const std::vector<Hold> &summaryOf(const clang::FunctionDecl *function);
  void addAt(Position position, std::vector<Hold> &holds);
  void addCall(const Invocation &call, Position site, std::vector<Hold> &holds);
  void findHeld(const clang::Expr *value, unsigned depth, std::vector<Held> &found);
  void findCaptured(const clang::Expr *closure, unsigned depth, std::vector<Held> &found);
  void findInParts(const clang::Expr *whole, unsigned depth, std::vector<Held> &found);
  void findReturned(const Invocation &call, unsigned depth, std::vector<Held> &found);
  /// What a callee holds, in the caller's terms.
  void findPassed(const Held &inner, const Invocation &call, unsigned depth, std::vector<Held> &found);

  const Program &program;
  std::map<const Body *, std::vector<Hold>> byBody, summaries;
};

} // namespace arc::rewriter::checks
