// Which of the shim's templates go around a type, for the role that it has.
#pragma once

#include "lowering/types/written-types.h"

namespace arc::rewriter {

struct Wrapper {
  // NOLINTNEXTLINE(google-explicit-constructor): a list of wrappers is written as their names
  Wrapper(Shim name, std::optional<unsigned> overload = {}) : name(name), overload(overload) {}

  Shim name;
  std::optional<unsigned> overload; ///< It stands only in the overloads that store this type parameter as a slot.
};

/// Innermost first.
using Wrappers = llvm::SmallVector<Wrapper, 2>;

/// For one level of a written type. `isSpecifier` says that it is spelled by a name, which may already mean a slot.
Wrappers wrappersFor(Context &cx, clang::TypeLoc type, Role role, Ownership ownership, bool isSpecifier);

/// The role of a template's argument. A null template is one that only an instantiation will find.
Role roleOfArgument(const Context &cx, const clang::TemplateDecl *owner, unsigned index);

} // namespace arc::rewriter
