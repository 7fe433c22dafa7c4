// Who owns what across a call.
#pragma once

#include "semantics/types.h"

namespace arc::rewriter {

enum class Family { None, Alloc, New, Copy, MutableCopy, Init };

/// The family that a member function's name alone puts it in.
Family familyOf(llvm::StringRef name);

struct Convention {
  bool returnsRetained = false;
  bool consumesThis = false;
  llvm::SmallVector<unsigned, 2> consumedParameters;
  llvm::SmallVector<unsigned, 2> ownedOutParameters; ///< The callee writes +1 values through them.

  bool isPlain() const { return *this == Convention(); }
  bool consumes(unsigned parameter) const { return llvm::is_contained(consumedParameters, parameter); }
  bool operator==(const Convention &) const = default;
};

/// For a function, or a variable that points to one and carries `ARC_RETURNS_RETAINED`. In a template, a dependent
/// result counts as managed.
Convention conventionOf(const clang::Decl *callee, const Types &types);

/// True if nothing holds the call's result until it is stored, as with a smart pointer's `get`.
bool givesAddress(const clang::CallExpr *call, const Types &types);

/// What a call reaches: a function, a variable or member that points to one, or null.
const clang::Decl *calleeOf(const clang::CallExpr *call);

/// How many of a call's first arguments match no parameter: 1 for the object of a member operator.
unsigned implicitArgumentsOf(const clang::CallExpr *call);

bool isNoescape(const clang::ParmVarDecl *parameter);
/// Marked `ARC_ESCAPING`: its closure is run after the call is over.
bool isEscaping(const clang::ParmVarDecl *parameter);

/// The body of `__autoreleasepool`, if the statement is one.
const clang::Stmt *poolBodyOf(const clang::Stmt *statement);

/// True for the handler that stands for `__finally`.
bool isFinally(const clang::CXXCatchStmt *handler);

/// True for `catch (...)`, however it was given to Clang.
bool catchesAll(const clang::CXXCatchStmt *handler);

} // namespace arc::rewriter
