// Rewrites the types inside a name: template arguments, scopes, and the operands of `decltype`.
#pragma once

#include "lowering/context.h"

namespace arc::rewriter {

void lowerSpecifier(Context &cx, clang::TypeLoc specifier);
void lowerScope(Context &cx, clang::NestedNameSpecifierLoc scope);
/// `owner` is the template or one of its instances. Null if only an instantiation will find it.
void lowerTemplateArguments(Context &cx, const clang::NamedDecl *owner,
                            llvm::ArrayRef<clang::TemplateArgumentLoc> arguments);

/// Writes out the arguments that were deduced for one of the user's class templates, whose slots would hide them.
void spellDeducedArguments(Context &cx, clang::TypeLoc written, clang::QualType deduced);

/// Lowers the scope and the template arguments of an expression that names something.
void lowerName(Context &cx, const clang::Expr *expr);

} // namespace arc::rewriter
