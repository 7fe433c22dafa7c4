// Variables and other storage: what form they have in the output, and how they are read and referred to.
#pragma once

#include "lowering/expressions/expressions.h"

namespace arc::rewriter {

struct Place {
  Ownership ownership = Ownership::None;
  Form form = Form::Plain;

  bool isCounted() const { return ownership == Ownership::Strong || ownership == Ownership::Weak; }
};

/// A declaration's own form, unless the function at hand has given it another.
Form formOf(const Context &cx, const clang::ValueDecl *decl);

/// Lowers a glvalue that is a managed pointer or an array of them. With `asSlot`, a plain variable is seen as a slot.
Place lowerPlace(Context &cx, const clang::Expr *expr, bool asSlot);

/// The same for any demand: most of them read it.
Value lowerVariable(Context &cx, const clang::Expr *expr, Demand demand);

/// What every use of a name needs, whatever its type.
void lowerUse(Context &cx, const clang::Expr *use, const clang::ValueDecl *decl);

/// A parameter in a member initialiser, which runs before the constructor holds it.
bool isUnheldParameter(const Context &cx, const clang::Expr *expr);

/// Whether a variable of type `T *` is seen as one of type `const T *`, which for a slot class is another class.
bool addsConstPointee(const Context &cx, clang::QualType from, clang::QualType to);

/// `std::move(x)` gives `x`. Null for anything else.
const clang::Expr *movedBy(const clang::Expr *expr);
/// Whether the value is read from an xvalue, behind any parentheses, casts and commas.
bool endsInMove(const clang::Expr *expr);

} // namespace arc::rewriter
