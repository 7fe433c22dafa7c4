// Which of the shim's templates go around a type, for the role that it has.
#pragma once

#include "lowering/types/written-types.h"

namespace arc::rewriter {

struct Wrapper {
  // NOLINTNEXTLINE(google-explicit-constructor): a list of wrappers is written as their names
  Wrapper(const char *name) : name(name) {}
  explicit Wrapper(std::string_view name) : name(name) {}
  Wrapper(std::string_view name, unsigned overload) : name(name), overload(overload) {}

  std::string_view name;
  std::optional<unsigned> overload; ///< It stands only in the overloads that store this type parameter as a slot.
};

/// Innermost first.
using Wrappers = llvm::SmallVector<Wrapper, 2>;

inline bool wantsSlot(Role role) { return role == Role::Storage || role == Role::LibraryArgument; }
inline bool isByValue(Role role) { return role == Role::Value || role == Role::Parameter || role == Role::Result; }

Role roleOfResult(const Context &cx, const clang::FunctionDecl *function);

/// The slot class for a plain managed pointer. Empty if it stays plain.
std::string_view slotClassFor(Role role, Ownership ownership);

/// For one level of a written type. `isSpecifier` says that it is spelled by a name, which may already mean a slot.
Wrappers wrappersFor(Context &cx, clang::TypeLoc type, Role role, Ownership ownership, bool isSpecifier);

/// The role of what a pointer, reference, array or function of that role is made of.
Role roleInside(const clang::Type *outer, Role role);

/// The role of a template's argument. A null template is one that only an instantiation will find.
Role roleOfArgument(const Context &cx, const clang::TemplateDecl *owner, unsigned index);

} // namespace arc::rewriter
