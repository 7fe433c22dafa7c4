// What the code around an expression asks of its replacement.
#pragma once

#include "migration/reading/reader.h"

namespace arc::rewriter::migration {

/// Whether an expression that replaces `value` needs parentheses, if it binds as tightly as a unary operator.
bool isPostfixOperand(const Reader &reader, const clang::Expr *value);
/// Whether anything may stand in its place without parentheses, short of a comma.
bool standsAlone(const Reader &reader, const clang::Expr *value);
/// The parameter that an argument goes to, as a template has it before deduction. Null if there is none.
const clang::ParmVarDecl *parameterFor(const Consumer &consumer);
/// Whether the consumer takes its type from the value.
bool deduces(const Reader &reader, const Consumer &consumer);

/// The members of smart pointers that an argument reaches, through references and the library's forwarding.
llvm::SmallVector<const clang::ParmVarDecl *> smartPointerParametersFor(const Consumer &consumer);

/// The function that a call or a construction reaches, or null.
const clang::FunctionDecl *functionCalledBy(const clang::Stmt *node);

} // namespace arc::rewriter::migration
