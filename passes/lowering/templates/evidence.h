// What instantiations say of the dependent code at which the walk stands. Code of which they say nothing is left alone.
#pragma once

#include "lowering/context.h"
#include "semantics/dependent-types.h"

namespace arc::rewriter {

/// The scope for lowering a declaration that may be, or belong to, a template.
TemplateScope scopeOf(const Context &cx, const clang::Decl *decl);
/// The same scope, for text of which no instance is kept.
TemplateScope withoutInstances(const Context &cx);

Facts factsOf(const Context &cx, const clang::Expr *expr);
Facts factsOf(const Context &cx, const clang::Decl *decl);
Facts factsOf(const Context &cx, clang::TypeLoc type);
Facts factsOf(const Context &cx, const clang::TemplateTypeParmType *parameter);

/// Whether an argument of some template around the walk has to do with an object.
bool isInvolved(const Context &cx, Facts ways = {Fact::Mentions, Fact::ManagedClass});

bool isManagedInSomeInstance(const Context &cx, const clang::CXXRecordDecl *pattern);

/// Whether a dependent expression or declaration needs the forms that serve managed types.
bool servesManaged(const Context &cx, const clang::Expr *expr);
bool servesManaged(const Context &cx, const clang::ValueDecl *decl);

} // namespace arc::rewriter
