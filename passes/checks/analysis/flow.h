// One search of `Escapes`, within one function.
#pragma once

#include "checks/analysis/escapes.h"

namespace arc::rewriter::checks {

class Flow {
public:
  /// A summary lists every use, since only the caller knows when the closure's scope ends.
  Flow(Escapes &escapes, Position scope, bool isSummary, Position birth = nowhere);

  /// The expression at `position` holds the closure.
  void follow(Position position, Trail trail);
  /// The variable holds it from the start of its life.
  void followParameter(const clang::ValueDecl *parameter, const Trail &trail);
  void followThis(const Trail &trail);
  /// Goes on from the way in which the closure escapes from a callee.
  void leaveCallee(const Invocation &call, Position site, const Escape &inner, Trail trail);

  std::vector<Escape> found;
  std::vector<Escape> homes; ///< Every store on the way.

private:
  /// Where the value is next, if the expression around it still holds the closure. Otherwise `nowhere`.
  Position climb(Position position, Trail &trail);
  Position climbCast(Position position, Trail &trail);
  Position climbMember(Position position, Trail &trail) const;
  Position climbList(Position position, Trail &trail);
  void followUse(Position use, const Body &owner, const Trail &trail);
  void followVariable(const Place &place, Position site, Trail trail);
  void capture(Position closure, Position value, Ownership ownership, Trail trail);
  /// False if storing the value ends the danger: a stack block is copied, or a closure is only watched.
  bool survives(Position value, const Transfer &transfer, Trail &trail);
  void transfer(Position value, const Transfer &transfer, Trail trail);
  void store(const Place &place, Position site, const Trail &trail);

  void callOn(const Invocation &call, Position site, const Trail &trail);
  void pass(Position value, const Transfer &transfer, Trail trail);
  bool passToLibrary(const Invocation &call, Position value, const Transfer &transfer, const Trail &trail);
  void passVariadic(const Invocation &call, Position value, const Transfer &transfer, Trail trail);
  void enter(const Invocation &call, Position site, const clang::Decl *entry, bool isVariadic, const Trail &trail);
  void storeAsCallee(const Invocation &call, Position site, const Place &place, Trail trail);

  /// False if the expression around `position` takes an object's value or a raw pointer, and so does not own it.
  bool passesObjectOn(Position position, const Trail &trail) const;
  bool ownsObject(const Transfer &transfer) const;
  /// For a library's class or collection that is given a pointer to the object, or something that owns it.
  bool libraryOwnsObject(clang::QualType holder, Position value) const;
  /// True if a local ends after the object, and is not emptied between `site` and the object's end.
  bool outlivesObject(const Place &place, Position site) const;

  /// Records the escape, unless the code after `site` undoes it in time.
  void escape(Escape::Kind kind, Position site, const Trail &trail, const Place &place = {});
  /// True if nothing can run the closure any more, since the program or a test's fixture ends with this function.
  bool endsWithFrame(Escape::Kind kind, const Place &place) const;
  bool isUncopiedBlock(Position value, const Trail &trail) const;

  Escapes &escapes;
  const Program &program;
  const Index &index;
  const Body &frame;
  Position scope, scopeEnd;
  Position birth; ///< Of an object that lives by value.
  bool isSummary;
  unsigned depth = 0;
  llvm::SmallDenseSet<Position, 16> visited;
};

} // namespace arc::rewriter::checks
