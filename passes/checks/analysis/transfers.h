// Where a value goes next.
#pragma once

#include "checks/analysis/calls.h"
#include "checks/analysis/index.h"

namespace arc::rewriter::checks {

/// The call that has the expression at `position` as its object, if any, and where it stands.
std::pair<Invocation, Position> invocationOn(const Index &index, Position position);

/// The call or construction for which the function's use at `position` stands, if any, and where that is.
std::pair<Invocation, Position> invocationThrough(const Index &index, Position position);

/// The outermost expression around `position` in the same body.
Position fullExpressionAround(const Index &index, Position position);

struct Transfer {
  enum Kind {
    Initialise,
    Fill, ///< A member of an aggregate, by a braced list.
    Assign,
    Pass,
    Return
  } kind;
  Position site;        ///< The initialiser, list, assignment, call or return statement.
  clang::QualType type; ///< Of the destination. Null for an argument that matches `...`.
  /// The variable, member or parameter, or the function that returns. Null where there is none to name.
  const clang::ValueDecl *target = nullptr;
  const clang::Expr *place = nullptr; ///< The left side of an assignment.
  unsigned argument = 0;
};

/// Where the expression at `position` goes, if it is the whole of an initialiser, argument and so on.
std::optional<Transfer> transferOf(const Index &index, Position position);

/// The left and right sides of a built-in or overloaded `=`, or two nulls.
std::pair<const clang::Expr *, const clang::Expr *> sidesOfAssignment(const clang::Stmt *statement);

/// The assignment whose left side is the expression at `position`, or `nowhere`.
Position assignmentTo(const Index &index, Position position);

/// True if the parent's value may be that of the expression at `position`: a wrapper, a comma or an arm of `?:`.
bool passesThrough(const Index &index, Position position);

/// Climbs for as long as `passesThrough` holds.
Position outermostValue(const Index &index, Position position);

struct CastValue {
  Position position;
  bool isBridged = false;  ///< By a bridge cast of any kind.
  bool isRetained = false; ///< By `__bridge_retained`.
};

/// Like `outermostValue`, but through written casts too.
CastValue outermostCast(const Unit &unit, const Index &index, Position position);

} // namespace arc::rewriter::checks
