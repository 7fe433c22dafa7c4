// Where the output has a slot class in place of a managed pointer.
#pragma once

#include "semantics/types.h"

namespace arc::rewriter {

/// What a type is used for, which decides how a managed pointer is spelled there.
enum class Role {
  Value,     ///< A cast, or a plain variable.
  Parameter, ///< The same, but a template's type parameter stays deducible.
  Result,    ///< The same for a function's own result.
  View,      ///< A function template's reference to the plain pointer in a variable.
  Storage,   ///< Something that C++ copies and destroys, or that is referred to.
  Static,    ///< Never released, so plain, its elements too. Only a weak one is a slot.
  Alias,
  UserArgument,      ///< Of a template that is rewritten itself.
  LibraryArgument,   ///< Of one that is not.
  TaskSignature,     ///< The function type of a `std::packaged_task`, which stores the result.
  TraitArgument,     ///< Of a type trait, which must see the pointer.
  PredicateArgument, ///< Of a trait that must also see a weak or unretained pointer as a pointer.
  Unmanaged,         ///< A type that cannot be a pointer, such as a base.
};

inline bool wantsSlot(Role role) { return role == Role::Storage || role == Role::LibraryArgument; }
inline bool isArgument(Role role) {
  return role == Role::UserArgument || role == Role::LibraryArgument || role == Role::TraitArgument;
}
inline bool isByValue(Role role) { return role == Role::Value || role == Role::Parameter || role == Role::Result; }

/// Whether a managed pointer of this ownership is a slot class in this role.
bool isSlot(Role role, Ownership ownership);

/// The role of what a pointer, reference, array or function of that role is made of.
Role roleInside(const clang::Type *outer, Role role);
Role roleOfResult(const clang::FunctionDecl *function, const Types &types);
Role roleOfParameter(const clang::ParmVarDecl *parameter, const Types &types);
Role roleOfArgument(const clang::TemplateDecl *owner, unsigned index, const Types &types);

/// What a variable is in the output.
enum class Form {
  Plain,
  Slot,
  Either, ///< Most likely a slot class, but it comes through a reference or out of a library.
};

Form formOf(const clang::ValueDecl *decl, const Types &types);

/// A static variable, whose strong pointer stays plain. One that is `thread_local` or `ARC_RELEASED_AT_EXIT` is not.
bool isNeverReleased(const clang::VarDecl *variable);

} // namespace arc::rewriter
