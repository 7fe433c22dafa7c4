// Try statements with their handlers and finally bodies, in both exception models.
#pragma once

#include "lowering/statements/statements.h"

namespace arc::rewriter {

void lowerTry(Context &cx, const clang::CXXTryStmt *attempt, Break line);
/// The function-try-block of a constructor or destructor, which nothing can be put around.
void lowerConstructorTry(Context &cx, const clang::CXXTryStmt *attempt, Prologue prologue);

/// Whether the body or a handler can reach its end.
bool canCompleteGuarded(const Context &cx, const clang::CXXTryStmt *attempt);

} // namespace arc::rewriter
