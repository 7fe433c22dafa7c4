// Calls of every kind in one shape, and what one does whose callee's code is not walked.
#pragma once

#include "semantics/library.h"

namespace arc::rewriter::checks {

struct Invocation {
  const clang::Expr *expr = nullptr;             ///< Null if there is no call at that position.
  const clang::FunctionDecl *function = nullptr; ///< The definition if there is one. Null for an indirect call.
  const clang::Expr *object = nullptr; ///< What a member is called on, or the pointer or block that is called.
  llvm::ArrayRef<const clang::Expr *> arguments; ///< Without the object.

  explicit operator bool() const { return expr != nullptr; }
  bool isConstruction() const { return llvm::isa<clang::CXXConstructExpr>(expr); }
  bool isOperator(clang::OverloadedOperatorKind kind) const;
  bool is(Known known) const { return isKnownAs(function, known); }
  /// The class that declares the function, or null.
  const clang::CXXRecordDecl *owner() const;
};

Invocation invocationOf(const clang::Stmt *statement);

/// Puts its arguments in its object: `push_back`, a defaulted `operator=`, `arc::Array::add`.
bool insertsIntoObject(const Invocation &call);

/// Gives a part of its object, or what that points to: `at`, `begin`, `operator*`.
bool accessesObject(const Invocation &call);

/// Gives its one argument back: `std::move`, `objc_retain`.
bool forwardsArgument(const Invocation &call);

/// Its result holds its arguments: a defaulted copy, `std::make_pair`, `std::bind`, `arc::Array::of`.
bool wrapsArguments(const Invocation &call);

/// Moves a block to the heap: `Block_copy`, or a collection that copies its items.
bool copiesBlock(const Invocation &call);

/// Known to be done with a `void *` or `...` argument when it returns: `printf`, `qsort_r`, `arc::blockKind`.
bool onlyBorrows(const Invocation &call);

} // namespace arc::rewriter::checks
