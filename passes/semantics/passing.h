// How an argument reaches its parameter.
#pragma once

#include "semantics/conventions.h"

namespace arc::rewriter {

/// The function that a call reaches. An indirect call has a prototype, but no declaration.
struct Signature {
  const clang::FunctionDecl *function = nullptr;
  const clang::FunctionProtoType *prototype = nullptr;
  llvm::ArrayRef<clang::ParmVarDecl *> parameters = {}; ///< Empty if they cannot be found.
  bool isOverloaded = true;
  const clang::Decl *declaration = nullptr; ///< The function, or the variable or member that points to it.
};

Signature signatureOf(const clang::CallExpr *call);
Signature signatureOf(const clang::CXXConstructExpr *construction);

enum class Passing {
  Convertible,    ///< As a plain pointer, or anything that converts to one.
  Exact,          ///< As a plain pointer, since the type selects the function.
  Consumed,       ///< At +1.
  Slot,           ///< By value to a template whose parameter is a slot class.
  Reference,      ///< To a slot class.
  Modified,       ///< The same, and a library template may assign to it.
  View,           ///< To the plain pointer in a strong variable.
  PlainReference, ///< To a variable that owns nothing.
  PlainPointer,   ///< Strong variables that manual code reads through a pointer.
  Out,            ///< To an autoreleasing out-parameter.
  OwnedOut,       ///< To one through which a library gives +1.
  Variadic,
  Callable,       ///< A generic callable that a library calls with slots, where it expects pointers.
  CallableOfWeak, ///< The same, but it takes weak variables by reference.
  Producer,       ///< A callable whose managed result a library keeps.
  Unknown,        ///< To a function that only an instantiation finds.
};

Passing passingOf(const Signature &callee, unsigned index, const Types &types);

} // namespace arc::rewriter
