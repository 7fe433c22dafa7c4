// The walk over statements: scopes, jumps, loops and pools.
#pragma once

#include "lowering/frame.h"

namespace arc::rewriter {

/// Adds what a scope starts with, by appending lines to an edit.
using Prologue = llvm::function_ref<void(EditIndex edit, Break line)>;

void lowerCompound(Context &cx, const clang::CompoundStmt *compound, Prologue prologue = {});
/// The body of an `if` or a loop that starts at the token `owner`. It gets braces if it needs them.
void lowerBranch(Context &cx, const clang::Stmt *body, TokenIndex owner, Prologue prologue = {});
void lowerStatementExpression(Context &cx, const clang::StmtExpr *expr);

/// With its semicolon.
Span spanOfStatement(const Context &cx, const clang::Stmt *statement);
/// False only if control certainly does not reach its end.
bool canComplete(const Context &cx, const clang::Stmt *statement);

} // namespace arc::rewriter
