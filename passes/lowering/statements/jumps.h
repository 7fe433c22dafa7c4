// Every way out of a scope, and the places that jumps go to.
#pragma once

#include "lowering/statements/statements.h"

namespace arc::rewriter {

void lowerReturn(Context &cx, const clang::ReturnStmt *statement, const Placement &placement);
/// `break`, `continue` or `goto`.
void lowerJump(Context &cx, const clang::Stmt *statement, const Placement &placement);

void lowerLoopBody(Context &cx, const clang::Stmt *body, TokenIndex owner, Prologue prologue = {});
void lowerSwitchBody(Context &cx, const clang::Stmt *body, TokenIndex owner);

/// Notes the labels in front of a statement.
void enterLabels(Context &cx, const clang::Stmt *statement);
/// Call once all labels are known.
void resolveGotos(Context &cx);

} // namespace arc::rewriter
