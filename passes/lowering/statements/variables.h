// Variables: their type, their first value, and what ends their life.
#pragma once

#include "lowering/frame.h"
#include "lowering/statements/declarations.h"

namespace arc::rewriter {

void lowerVariableDeclaration(Context &cx, const clang::VarDecl *variable, const Declared &declared);
/// The variable of a range-based `for`, which has no initialiser in the source.
void lowerLoopVariable(Context &cx, const clang::VarDecl *variable);

/// Declares the variable of a `for` loop's condition before the loop, if it owns or watches an object: g++ would
/// destroy it before the increment. Returns false for any other variable, or for null.
bool hoistConditionVariable(Context &cx, const clang::VarDecl *variable);

/// Takes hold of a variable that already has its value, as a parameter has. No `retain` means that it arrives at +1.
void holdVariable(Context &cx, const clang::VarDecl *variable, const std::string &name, std::optional<Call> retain,
                  EditIndex edit, Break line);

/// Its guard, if it needs one, is appended to `edit`.
void pushCleanup(Context &cx, Cleanup::Kind kind, const std::string &variable, Span declaration, EditIndex edit,
                 Break line, std::optional<OperationIndex> partner);

/// Whether a variable keeps alive a temporary that has something to destroy.
bool extendsTemporary(const Context &cx, const clang::VarDecl *variable);

} // namespace arc::rewriter
