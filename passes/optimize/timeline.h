// One body as `-O` sees it: its steps numbered in order, and what happens to each strong local among them.
//
// Branches and loops are laid end to end. Whatever can run while a variable lives then lies in one period.
#pragma once

#include "optimize/callees.h"
#include "semantics/captures.h"

#include <llvm/ADT/MapVector.h>

namespace arc::rewriter {

using Moment = unsigned;

struct Period {
  Moment begin = 0, end = 0; ///< `end` is excluded.
};

/// A strong parameter or local that is a single pointer.
struct Local {
  Period life; ///< From before its initialiser to its release.
  std::vector<Moment> stores;
  Moment lastUse = 0;
  unsigned uses = 0;
  const clang::VarDecl *source = nullptr;    ///< The local that its initialiser copies.
  const clang::DeclStmt *siblings = nullptr; ///< Set if it shares a statement's header with other variables.
  unsigned loops = 0, tries = 0;             ///< How many enclose it.
  bool isRead = false;
  bool isAliased = false; ///< Something may read it through a reference.
  bool isExposed = false; ///< Something may change it other than the stores in sight.
  bool isLent = false;    ///< Code out of sight has a const reference to it, and may cast the `const` away.

  bool keepsValueIn(Period period) const { return !isExposed && !isLent && !isStoredIn(period); }

  bool isStoredIn(Period period) const {
    auto next = llvm::lower_bound(stores, period.begin);
    return next != stores.end() && *next < period.end;
  }
};

/// A call, construction or destruction whose body is known.
struct KnownStep {
  Moment at = 0;
  const clang::FunctionDecl *definition = nullptr;
  bool mayThrow = false;   ///< As far as its declaration says.
  bool isReturned = false; ///< Its result goes straight to this function's caller.
};

/// A call that the lowering writes, to a function whose body is known.
struct KnownCall {
  const clang::CallExpr *call = nullptr;
  const clang::FunctionDecl *definition = nullptr;
  Period own, fullExpression;
};

/// A statement that copies a local to another owner.
struct Copy {
  enum class To { Result, Variable, Container, ReturnedBlock };

  To to = To::Result;
  const clang::Expr *value = nullptr;
  const clang::VarDecl *source = nullptr;
  const clang::VarDecl *target = nullptr; ///< If the variable is a local too.
  Period statement;
  bool isBehindDestructor = false; ///< An exception from the statement would run one before it released the source.
};

/// A `?:` that gives a local its first value, or the function its result.
struct KeptChoice {
  const clang::ConditionalOperator *choice = nullptr;
  const clang::VarDecl *local = nullptr;
};

struct BlockLiteral {
  const clang::BlockExpr *block = nullptr;
  Period life;                 ///< Of its copy on the stack.
  bool isOnlyReturned = false; ///< Making it runs no code, and the result holds its captures beyond that life.
};

struct Timeline {
  /// Steps that may end an object's life: they release, run unknown code, or synchronise with another thread. Making an
  /// object counts too, so that where there is no such step, every retain is undone before any other release.
  std::vector<Moment> releases;
  bool returnsNewObject = false; ///< In `return new T` or `return ^{}`, which is no release for this function itself.
  bool throws = false;
  bool hasThrowingDestructor = false;
  bool hasGoto = false;
  std::vector<KnownStep> steps;

  llvm::MapVector<const clang::VarDecl *, Local> locals; ///< In order of declaration.
  std::vector<const clang::VarDecl *>
      otherHolders; ///< The other variables whose types name, or may name, a managed pointer.
  std::vector<KnownCall> calls;
  std::vector<Copy> copies;
  std::vector<KeptChoice> choices;
  std::vector<BlockLiteral> blocks;
};

/// For a function that has a body, or a block.
Timeline timelineOf(const clang::Decl *code, const Unit &unit, Callees &callees);

/// The variable that an expression reads, if it does nothing else but convert the pointer.
const clang::VarDecl *variableReadBy(const clang::Expr *expr);
/// The same without a written cast.
const clang::VarDecl *variableNamedBy(const clang::Expr *expr);

/// True if a block copies and destroys a captured variable without running any code or counting any reference.
bool isCapturedAsBits(const Captured &capture, const Unit &unit);

} // namespace arc::rewriter
