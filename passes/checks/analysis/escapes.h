// Follows a closure or an object forwards, through variables, members, containers and callees, to where it outlives a
// scope.
#pragma once

#include "checks/program.h"

namespace arc::rewriter::checks {

enum class Cargo {
  StackBlock, ///< Safe once it is copied to the heap.
  Closure,    ///< Its copies are as dangerous as it is.
  Object,     ///< One that lives by value. Only what owns it matters.
  Address,    ///< An object as a `void *`, which owns nothing.
};

/// The first place on a stack block's way where it could have been copied, and was not.
struct MissedCopy {
  enum Kind { None, Variadic, ToVoid, Store } kind = None;
  Position value = nowhere;
  const clang::ValueDecl *variable = nullptr; ///< What it is stored in.
};

/// How a closure has come to be in a value.
struct Trail {
  struct Step {
    Position position;
    std::string message;
  };

  Cargo cargo = Cargo::Closure;
  llvm::SmallVector<const clang::FieldDecl *, 2> path; ///< The members that lead from the value to the closure.
  std::vector<Step> story;
  MissedCopy missedCopy;

  /// A smart pointer's deleter goes where the pointer goes, but not with the object. Its member in `path` is null.
  bool isInDeleter() const { return !path.empty() && !path.front(); }
  Trail then(Position position, std::string message) const;
};

struct Escape {
  enum Kind {
    Returned,
    Stored,     ///< In `place`, which outlives the frame.
    Used,       ///< After the end of the scope. In the summary of a callee, at any time.
    Posted,     ///< To a run loop.
    HandedOver, ///< To another thread, or to code that cannot be seen.
    Pooled,     ///< In a collection that lives until a pool ends.
  } kind;
  Position site; ///< In the frame where the search began.
  Place place;
  Trail trail;
};

class Escapes {
public:
  explicit Escapes(const Program &program) : program(program) {}

  /// How the value at `position` can outlive the statement `scope`.
  std::vector<Escape> ofValue(Position position, Position scope, Cargo cargo);
  /// Who can own the object at `position` beyond `scope`. The variables declared before `birth` outlive it, which
  /// is `nowhere` for a parameter.
  std::vector<Escape> ofObject(Position position, Position birth, Position scope);
  /// How the value of a parameter can outlive its call.
  std::vector<Escape> ofParameter(const clang::ParmVarDecl *parameter);

  /// Who can own `this` beyond the end of a member function.
  std::vector<Escape> ofThis(const Body &method);
  /// What becomes of a callee's escapes in its caller, beyond the statement `scope`.
  std::vector<Escape> throughCall(Position site, llvm::ArrayRef<Escape> inner, Position scope);
  /// Each variable or member that a closure is stored in, however soon it is taken back.
  std::vector<Escape> homesOf(Position closure);

  /// Adds the story, and where the scope ends.
  void explain(const Escape &escape, Position scope, const std::string &whatEnds, Diagnostic &diagnostic) const;
  void tellStory(const Escape &escape, Diagnostic &diagnostic) const;

private:
  friend class Flow;

  /// What a callee does with an argument. `entry` is a parameter, or the function itself for `this` or `...`.
  const std::vector<Escape> &summaryOf(const Body &callee, const clang::Decl *entry, bool isVariadic,
                                       const Trail &trail);
  bool mayHoldClosure(clang::QualType type);

  const Program &program;
  using SummaryKey = std::tuple<const clang::Decl *, bool, Cargo, llvm::SmallVector<const clang::FieldDecl *, 2>>;
  std::map<SummaryKey, std::vector<Escape>> summaries;
  llvm::DenseMap<const clang::CXXRecordDecl *, bool> holders;
  std::map<const clang::ValueDecl *, std::vector<Position>> reads;
  unsigned callDepth = 0;
};

} // namespace arc::rewriter::checks
