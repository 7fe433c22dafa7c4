// What a piece of code does, step by step, whether it is written or C++ does it unasked.
#pragma once

#include "semantics/types.h"

namespace arc::rewriter {

/// Something that runs other code, throws, or ends a value. Reads, stores and arithmetic are not steps.
struct Step {
  enum class Kind {
    Call,
    Construct,
    Destroy,
    Allocate,
    Deallocate,
    Cleanup,   ///< The function of a variable's `cleanup` attribute.
    Throw,     ///< A `throw` expression.
    Check,     ///< C++ itself may throw: `dynamic_cast` to a reference, `typeid`, the length of a new array.
    Dependent, ///< Only an instantiation says what it is.
  };

  Kind kind = Kind::Dependent;
  const clang::Stmt *site = nullptr;             ///< Null for the end of a variable, member or base.
  const clang::FunctionDecl *function = nullptr; ///< What it calls, as far as that is declared.
  bool isOpen = false;                           ///< It may run other code: it is virtual, indirect or dependent.
  bool mayThrow = false;          ///< Judged by `noexcept` alone, so that a header gets the same answer everywhere.
  clang::QualType destroyed = {}; ///< For an array, its element.

  /// The function that it reaches for certain, or null.
  const clang::FunctionDecl *target() const { return isOpen ? nullptr : function; }
  /// True if it releases slots that are plain pointers to Clang, so that no body shows it.
  bool releasesSlots(const Types &types) const;
};

using Steps = llvm::SmallVector<Step, 2>;

bool isDeclaredNothrow(const clang::FunctionDecl *function);

/// What an expression does itself, once its operands have their values. A temporary's end counts as its own.
Steps ownStepsOf(const clang::Expr *expr);
Step stepOfCall(const clang::CallExpr *call);
Step stepToDestroy(clang::QualType type);

/// Visits the operands that are written and evaluated. A closure's body is none.
void forEachOperand(const clang::Stmt *node, llvm::function_ref<void(const clang::Stmt *)> visit);
/// Visits those that are evaluated here without being written here: a default argument or member initialiser, the
/// rest of an array, the copies that a closure makes, and what drives a range-for.
void forEachUnwrittenOperand(const clang::Stmt *node, llvm::function_ref<void(const clang::Stmt *)> visit);

/// What ends an automatic variable: its cleanup function, then its destructor.
Steps stepsAtEndOf(const clang::VarDecl *variable);
/// What follows a destructor's body: the ends of the members and bases.
Steps stepsAtEndOfParts(const clang::CXXRecordDecl *record);

/// All the steps in a statement, in order. Branches, and the parts of a loop, are laid end to end.
Steps stepsOf(const clang::Stmt *statement);
/// Those that a walk of the text does not come to: the node's own, and all in its unwritten operands.
Steps stepsBesideOperands(const clang::Stmt *node);
/// Those of a variable's whole life, but for its initialiser's.
Steps stepsBesideInitializer(const clang::VarDecl *variable);

} // namespace arc::rewriter
