// What a template's type parameters stand for in the output: plain pointers, or slot classes.
#pragma once

#include "lowering/context.h"

namespace arc::rewriter {

/// True for a dependent type that some instantiation could make a managed pointer.
bool mayBeManaged(clang::QualType type);

/// True for a parameter that is deduced only from storage, as in `T &` or `std::vector<T>`, and so names a slot class.
bool deducesSlot(const clang::TemplateDecl *owner, unsigned index, const Types &types);

/// Whether a type parameter of the owner can be deduced from its other function parameters.
bool isDeducedElsewhere(const clang::FunctionTemplateDecl *owner, unsigned index, const clang::ParmVarDecl *except,
                        const Types &types);

/// The scope for lowering a declaration that may be, or belong to, a template.
TemplateScope scopeOf(const Context &cx, const clang::Decl *decl);

/// Whether a dependent expression or declaration needs the forms that serve managed types.
bool servesManaged(const Context &cx, const clang::Expr *expr);
bool servesManaged(const Context &cx, const clang::ValueDecl *decl);

} // namespace arc::rewriter
