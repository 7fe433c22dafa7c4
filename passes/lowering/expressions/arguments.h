// How each argument of a call is passed.
#pragma once

#include "lowering/expressions/expressions.h"

namespace arc::rewriter {

/// One function that a call may reach. An indirect call has a prototype, but no declaration.
struct Signature {
  const clang::FunctionDecl *function = nullptr;
  const clang::FunctionProtoType *prototype = nullptr;
  llvm::ArrayRef<clang::ParmVarDecl *> parameters = {}; ///< Empty if they cannot be found.
  bool isOverloaded = true;
};

Signature signatureOf(const clang::FunctionDecl *function, bool isOverloaded = true);
Signature signatureOf(const clang::CallExpr *call);

enum class Passing {
  Convertible,
  Exact,
  Consumed,
  Slot, ///< By value to a library template, whose parameter must own it.
  Reference,
  PlainReference, ///< To a variable that owns nothing.
  PlainPointer,   ///< Strong variables that manual code reads through a pointer.
  Out,            ///< To an autoreleasing out-parameter.
  Variadic,
  Unknown,
};

Passing passingOf(const Context &cx, const Signature &callee, unsigned index);

struct Arguments {
  std::vector<Passing> passings;
  std::vector<std::string> writeBacks; ///< Variables whose `storeBack` must follow the call.
};

/// Arguments are passed as all candidates agree. Without `canStoreBack`, write-back waits for the end of the
/// full-expression.
Arguments lowerArguments(Context &cx, llvm::ArrayRef<const clang::Expr *> arguments,
                         llvm::ArrayRef<Signature> candidates, bool canStoreBack);

} // namespace arc::rewriter
