// Rewrites types where they are written: blocks become `arc::Block`, and storage becomes a slot class.
#pragma once

#include "lowering/context.h"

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

struct Declarator {
  clang::TypeLoc type;
  Role role = Role::Value;
  const clang::NamedDecl *decl = nullptr;
  std::string wrapper = {}; ///< A template to put around the whole type.
  /// Set where a declaration with several declarators is split: its first token, and the declarator's own first.
  std::optional<Span> split = {};
  bool isFirst = true;
  bool spellsDeduced = false; ///< `auto` would not deduce the type that is wanted.
};

void lowerDeclarator(Context &cx, const Declarator &declarator);
void lowerType(Context &cx, const clang::TypeSourceInfo *type, Role role);
void lowerParameter(Context &cx, const clang::ParmVarDecl *parameter);

/// The tokens of a type that has no part to the right of a name.
std::optional<Span> spanOfType(const Context &cx, clang::TypeLoc type);
/// The token after a declarator, where its initialiser would start.
TokenIndex endOfDeclarator(const Context &cx, const clang::DeclaratorDecl *decl);

} // namespace arc::rewriter
