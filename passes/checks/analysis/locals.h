// The automatic variable that an expression lies in, or points into.
#pragma once

#include "checks/program.h"

namespace arc::rewriter::checks {

/// A pointer, or a standard class that is little more than one.
bool isView(clang::QualType type);

/// The automatic variable that an lvalue is, or is a part of. Each gives null if there is none.
const clang::VarDecl *localOf(const Program &program, const clang::Expr *object, unsigned depth = 0);
const clang::VarDecl *localPointedToBy(const Program &program, const clang::Expr *pointer, unsigned depth = 0);
/// The variable itself, or what it refers to.
const clang::VarDecl *localNamedBy(const Program &program, const clang::VarDecl *variable, unsigned depth = 0);

} // namespace arc::rewriter::checks
