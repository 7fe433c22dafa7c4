// What a template's type parameters stand for in the output: plain pointers, or slot classes.
//
// All of it follows from the template's text, so a caller and the template agree in every file.
#pragma once

#include "semantics/types.h"

namespace arc::rewriter {

/// True for a dependent type that some instantiation could make a managed pointer.
bool mayBeManaged(clang::QualType type);

/// Where a type parameter occurs in the types that it is deduced from.
struct Occurrences {
  bool asValue = false;         ///< `T`, `const T &`, `Box<T>` for a template that is rewritten.
  bool asStorage = false;       ///< `T *`, `std::vector<T>`.
  bool asStoredPointer = false; ///< `std::vector<T *>`, `T *const *`.

  /// Deduced from storage alone, it names a slot class.
  bool namesSlot() const { return asStorage && !asValue; }
  /// A signature in which it occurs so cannot deduce it from both slots and plain pointers.
  bool needsOverload() const { return asStoredPointer || (asStorage && asValue); }
};

/// `owner` is a function or alias template, or a partial specialisation. Nothing is deduced for any other.
Occurrences occurrencesOf(const clang::Decl *owner, unsigned index, const Types &types);

const clang::TemplateParameterList *parametersOfTemplate(const clang::Decl *owner);

/// The template that declares the type parameters of that depth, as `inner` sees them. Null if there is none.
const clang::Decl *templateAtDepth(const clang::Decl *inner, unsigned depth);

/// Whether a function template's own parameters occur in a type.
bool dependsOn(clang::QualType type, const clang::FunctionTemplateDecl *owner);

/// The parameter of `pattern` that a parameter of its instance was made from.
const clang::ParmVarDecl *writtenParameter(const clang::FunctionDecl *pattern, const clang::FunctionDecl *instance,
                                           unsigned index);

/// A function template's `T &`, `T &&` or `T *const &`, or the same parameter of a specialisation. It refers to the
/// plain pointer in a strong variable, so that deduction and overloading go as they do in the source.
bool isView(const clang::ParmVarDecl *parameter, const Types &types);

/// The same for a reference that a function template, or a specialisation of one, is written to return.
bool returnsView(const clang::FunctionDecl *function, const Types &types);

/// Whether a call's result may be such a view, however its type is written.
bool mayReturnView(const clang::FunctionDecl *function, const Types &types);

} // namespace arc::rewriter
