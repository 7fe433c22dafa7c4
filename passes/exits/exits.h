// Writes a function's cleanups at its exits, and guards for the ways out that have no place for a call.
#pragma once

#include "exits/cleanups.h"
#include "model/options.h"
#include "spelling/control.h"

namespace arc::rewriter {

enum class ExitForm {
  ScopeEnd,
  Jump,         ///< `break`, `continue`, `goto`, or a return of nothing.
  Constant,     ///< Returns a value that no cleanup can change.
  Void,         ///< Returns a void expression.
  Scalar,       ///< Returns a value that a local can hold while the cleanups run.
  Retained,     ///< Returns an object at +1.
  Offered,      ///< Returns an object at +0: `value` is +1, and is handed off after the cleanups.
  InPlace,      ///< The result is built where the caller wants it, so only guards can run after it.
  Generic,      ///< A template's result, which may be an object.
  GenericLocal, ///< The same for a variable's name, which C++ may move from.
};

/// A local whose reference becomes the result. An exit that has no written release to leave out empties it instead.
struct Move {
  CleanupIndex cleanup = noCleanups;
  EditIndex name = 0;
  std::string why;
};

struct Exit {
  ExitForm form = ExitForm::Jump;
  CleanupIndex from = noCleanups, to = noCleanups;
  Span statement; ///< For a scope's end, what its calls are appended to.
  Placement placement;
  EditIndex edit = 0;
  Text value;
  std::vector<Text> endings;            ///< What ends the named parts of `value`, before any cleanup.
  std::optional<OperationIndex> retain; ///< Stands around `value`, and may make the offer as well.
  std::optional<Move> move;
  bool isCall = false;    ///< `value` is an operation that cannot.
  bool mayBeVoid = false; ///< In some instance.
  bool isReturn = false;
  bool hasTemporaries = false;   ///< Their destructors must run before an object is handed off.
  bool isMovable = false;        ///< `value` names a local that a return would move from.
  bool takesLocal = false;       ///< If that is an object, `-O` gives its reference to the result.
  bool isInLibraryMacro = false; ///< Calls could be written only by expanding the macro.
  bool isResumed = false;        ///< The second step out of a barrier: it has no statement of its own.
};

/// A try whose exits record where they are going, leave it, and go on from its end.
struct Barrier {
  std::string state; ///< The variable that keeps an exception.
  spell::Ways ways;
  std::string result; ///< The name for a result that is kept meanwhile.
  std::string label;  ///< Where exits go. Empty if the try's body is a lambda, which they return from.
  Break line{0};
  bool completes = true; ///< The try can end without an exit.
  bool resumes = true;   ///< Its end can be reached.
  CleanupIndex outside = noCleanups;
  Text declaration, landing, dispatch; ///< What its exits turn out to need: before the try, after it, and at the end.
};

struct FunctionResult {
  Text type; ///< Empty if it has no name.
  bool isObject = false;
  bool isRetained = false;
  Text holderType;          ///< For generic forms: `arc::Result<T>`.
  bool allowsHolder = true; ///< Not in a constexpr function, if its type may not be literal.
  std::string name, holder;
};

struct FunctionExits {
  CleanupStack cleanups;
  std::vector<Exit> exits;
  std::vector<Barrier> barriers;
  FunctionResult result;
};

struct WrittenExits {
  Text holderDeclaration;            ///< To stand before every local, if not empty.
  std::optional<Span> unnamedResult; ///< A return that must keep a result whose type has no name.
  std::vector<ExceptionRow> rows;
};

WrittenExits writeExits(FunctionExits &function, Draft &draft, ExceptionModel model);

} // namespace arc::rewriter
