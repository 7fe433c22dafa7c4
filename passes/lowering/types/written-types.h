// Rewrites types where they are written: blocks become `arc::Block`, and storage becomes a slot class.
#pragma once

#include "lowering/context.h"

namespace arc::rewriter {

struct Declarator {
  clang::TypeLoc type;
  Role role = Role::Value;
  const clang::NamedDecl *decl = nullptr;
  std::optional<Shim> wrapper = {}; ///< A template to put around the whole type.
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
