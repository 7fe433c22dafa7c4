// What the templates and functions of libraries do with what they are given: the table, and what follows from it.
#pragma once

#include "semantics/library-table.h"
#include "semantics/types.h"

namespace arc::rewriter {

/// What a template does with a type argument, which decides how a managed pointer is given to it.
enum class ArgumentUse {
  Rewritten, ///< The template is rewritten itself, and makes its own slots.
  Stored,    ///< It may keep a value of the type.
  Trait,     ///< It computes a type or compares two, and must see the pointer.
  Predicate, ///< It must see a weak or unretained pointer as a pointer too.
  Parameter, ///< It must agree with the parameter of a function that has the type.
  Task,      ///< It keeps the result of the function type that it is given.
  Runtime,   ///< It belongs to the shim, and takes a pointer or a slot.
};

ArgumentUse useOfArguments(const clang::TemplateDecl *owner, const Types &types);

/// For the name of a trait. An owning pointer is not trivial, and only its slot class says so.
bool asksTriviality(llvm::StringRef trait);

/// What sets a library's function apart from one that may just read or keep its arguments.
enum class LibraryFunction {
  Ordinary,
  Move,           ///< `std::move(x)`.
  Forward,        ///< `std::forward<T>(x)`.
  Throws,         ///< It makes an exception of its argument.
  KeepsResult,    ///< It keeps what the callable that it is given returns.
  CallsSignature, ///< Its parameters are those of a function type, which are plain.
};

LibraryFunction roleOf(const clang::NamedDecl *function);

/// The same for the function that a call reaches, or that its name finds in a template.
LibraryFunction roleOf(const clang::CallExpr *call);

/// `x` in `std::move(x)` or `std::forward<T>(x)`. Null for anything else.
const clang::Expr *movedOrForwardedBy(const clang::Stmt *node);

/// True for a library's function that neither calls back into the program nor waits for another thread.
bool isHarmless(const clang::FunctionDecl *function);

/// True for one that, by its contract, neither destroys nor overwrites an element.
bool keepsElements(const clang::FunctionDecl *function);

/// True for one that adds its argument to a container of strong pointers, and does nothing else.
bool onlyAppends(const clang::FunctionDecl *function, const Types &types);

/// The types among a class's template arguments, with packs opened.
llvm::SmallVector<clang::QualType, 4> typeArguments(clang::QualType type);

/// False for a type that is sure not to keep what is put in it alive: a weak or raw pointer, or a container of them.
bool keepsAlive(clang::QualType type, const Types &types);
bool keepsAlive(const clang::FieldDecl *field, const Types &types);

} // namespace arc::rewriter
