// Where statements stand on the lines of the source.
#pragma once

#include "lowering/context.h"

namespace arc::rewriter {

const clang::Stmt *withoutLabels(const clang::Stmt *statement);
bool startsLine(const Context &cx, TokenIndex token);
/// Starts a line like the statement's own.
Break lineOf(const Context &cx, const clang::Stmt *statement);
/// Tells the printer which statements it must spread over lines if they grow.
void noteSharedLines(Context &cx, const clang::CompoundStmt *compound);

} // namespace arc::rewriter
