// Everything that the rewriter decided. The text, the report, the tables and the editor hints all come from here.
#pragma once

#include "model/tokens.h"

#include <optional>

namespace arc::rewriter {

enum class Ownership { None, Strong, Weak, Autoreleasing, Unretained };

/// "strong", "weak" and so on; "none" for what is not managed.
std::string_view nameOf(Ownership ownership);

enum class Call {
  Retain,
  Release,
  StoreStrong,
  RetainBlock,
  Autorelease,
  RetainAutorelease,
  AutoreleaseReturnValue,
  RetainAutoreleaseReturnValue,
  RetainAutoreleasedReturnValue,
  InitWeak,
  CopyWeak,
  MoveWeak,
  StoreWeak,
  LoadWeak,
  LoadWeakRetained,
  DestroyWeak,
  PoolPush,
  PoolPop,
  Temporary, ///< A release at the end of the full-expression.
  Take,      ///< A move out of a strong variable.
  WriteBack,
  WriteBackLater, ///< At the end of the full-expression.
  WeakCapture,
  ClaimOffer,
  ClaimInBody,
  ClaimInPlace, ///< For a structured binding, which already holds the pointer.
  OfferToBody,  ///< A retain in a member initialiser, which the constructor's body takes over.
  Throw,
  SinkFloating,
  TakeFloating,
  // Only with `-O`.
  Lend,
  Borrow,
  MoveStrong,
  HeapBlock,
  // In templates, where the type decides whether anything happens.
  GenericHold,
  GenericHoldConsumed,
  GenericHoldOffered,
  GenericOfferToBody,
  GenericClaim,
  GenericConvert,
  GenericArrow,
  GenericWriteBack,
  GenericElements,
  GenericAdopt,
  GenericOwn,
  GenericKeep,
  GenericCapture,
  GenericRetain,
  GenericAutorelease,
  GenericOffer,
  GenericReturnLocal,
  GenericReturnMoved,
  GenericThrow,
};

enum class CallGroup { Retain, Release, Store, Weak, Pool, Return, Block };

CallGroup groupOf(Call call);
std::string_view nameOf(CallGroup group);

using OperationIndex = unsigned;

/// What an operation does for an owner: a plain variable, a consumed `this`, or a pool. The verifier goes by this.
struct Duty {
  TokenIndex owner = 0;                    ///< Its name, or the word that begins the pool.
  std::optional<TokenIndex> jump = {};     ///< The statement that a call is written for. None at the end of the scope.
  std::optional<TokenIndex> afterTry = {}; ///< The last brace of a try that the jump has left first.
  bool dismissesGuard = false;
  bool unwinds = false;    ///< For a guard: a `longjmp` runs it too.
  bool guardsPool = false; ///< For a push: the pool has a guard, which is no operation of its own.
};

enum class OriginKind {
  New,
  Result,     ///< Of a call that returns +1.
  Consumed,   ///< A parameter, or `this`.
  Expression, ///< `__bridge_transfer`, a statement expression, or a `?:` of +1 values.
  Empty,      ///< A variable that starts without a reference, so that only a store can give it one.
};

std::string_view nameOf(OriginKind kind);

/// Where a reference comes from that no operation makes.
struct Provenance {
  OriginKind kind = OriginKind::New;
  Range source;
  std::string subject;
};

struct Operation {
  Call call = Call::Retain;
  std::string subject; ///< The variable or expression, as written.
  std::string reason;
  Range source;                          ///< The code that causes it.
  unsigned site = 0;                     ///< The offset in `source.file` at which it runs.
  bool isGuard = false;                  ///< It stands in a guard, and runs on the exits that have no written call.
  std::string dropped;                   ///< Why `-O` left it out. Empty if it is in the output.
  std::optional<OperationIndex> partner; ///< For a release, pop or destroy: the operation that it undoes.
  std::optional<Provenance> origin;      ///< What it balances, if that is no operation.
  std::optional<TokenIndex> storesInto;  ///< For a store to a plain variable: that one's `Duty::owner`.
  Range rewritten;                       ///< Its name in that file's `Output::text`. Invalid if dropped.
  std::optional<Duty> duty;
  std::string libraryName; ///< What is written for it, if that shows a library's own function.
};

struct Capture {
  std::string name;
  Ownership ownership = Ownership::None;
  bool byReference = false;
};

enum class ClosureHome { Global, Stack, Heap };

struct Closure {
  Range source;
  bool isBlock = true;                   ///< Otherwise a lambda, which always lives where its value does.
  ClosureHome home = ClosureHome::Stack; ///< `Heap` also for a literal that is copied there at once.
  std::vector<Capture> captures;
};

enum class SlotRole { This, Parameter, Local, Handler };

struct Slot {
  unsigned index = 0; ///< Variables whose scopes do not overlap share an index.
  SlotRole role = SlotRole::Local;
  std::string name, type;
  Ownership ownership = Ownership::None;
  Range live;
  std::optional<TokenIndex> plainOwner = {}; ///< Its name, if it is strong or weak and no slot class ends it.
};

struct ExceptionRow {
  Range covered;
  Range handler;
  std::string type;   ///< "any" for a finally body or an ARC cleanup.
  std::string action; ///< "catch", "finally", or the cleanup's call.
};

struct FunctionTable {
  std::string name;
  Range source;
  std::vector<Slot> slots;
  unsigned mostLive = 0;
  std::vector<ExceptionRow> rows; ///< Innermost first: the first row that matches is taken.
};

struct Plan {
  std::vector<Operation> operations;
  std::vector<Closure> closures;
  std::vector<FunctionTable> functions;
};

} // namespace arc::rewriter
