// The walk over declarations. One with several declarators is split where they need different treatment.
#pragma once

#include "lowering/types/written-types.h"

namespace arc::rewriter {

enum class Position {
  Member, ///< Of a namespace or a class.
  Statement,
  Header, ///< In the parentheses of a control statement, where nothing can be added.
};

/// Where one declarator stands in its declaration.
struct Declared {
  Position position = Position::Member;
  Break line{0};
  TokenIndex start = 0;      ///< Of the whole declaration.
  TokenIndex begin = 0;      ///< The same for the first declarator; after the comma for the others.
  TokenIndex terminator = 0; ///< The comma or semicolon that ends its statement in the output.
  bool isSplit = false;
  bool sharesType = false; ///< It is just a name after an earlier declarator of the same type.

  Declarator declarator(const clang::NamedDecl *decl, const clang::TypeSourceInfo *type, Role role) const;
  /// An edit to which statements that follow the declaration can be appended.
  EditIndex endEdit(Context &cx) const { return cx.draft.reserve(only(terminator)); }
};

void lowerDeclarations(Context &cx, llvm::ArrayRef<const clang::Decl *> decls, Position position, Break line = {0});

} // namespace arc::rewriter
