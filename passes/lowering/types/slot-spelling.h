// Which of the shim's templates go around a type, for the role that it has.
#pragma once

#include "lowering/types/written-types.h"

namespace arc::rewriter {

/// Innermost first.
using Wrappers = llvm::SmallVector<std::string_view, 2>;

/// The slot class for a plain managed pointer. Empty if it stays plain.
std::string_view slotClassFor(Role role, Ownership ownership);

/// For one level of a written type. `isSpecifier` says that it is spelled by a name, which may already mean a slot.
Wrappers wrappersFor(Context &cx, clang::TypeLoc type, Role role, Ownership ownership, bool isSpecifier);

/// The role of what a pointer, reference, array or function of that role is made of.
Role roleInside(const clang::Type *outer, Role role);

/// The role of a template's argument. A null template is one that only an instantiation will find.
Role roleOfArgument(const Context &cx, const clang::TemplateDecl *owner, unsigned index);

bool isPackagedTask(const clang::TemplateDecl *owner);

} // namespace arc::rewriter
