// Spells a type that the source does not write, as the output must name it.
#pragma once

#include "lowering/types/written-types.h"

namespace arc::rewriter {

/// Empty if the type has no name, as a lambda's has not. `ownership` is that of its managed level.
std::string printType(const Context &cx, clang::QualType type, Role role = Role::Value,
                      Ownership ownership = Ownership::Strong);

/// `<...>` for an instance of a template. Empty if an argument has no name.
std::string printArguments(const Context &cx, const clang::TemplateDecl *owner,
                           const clang::TemplateArgumentList &arguments);

} // namespace arc::rewriter
