// What a function declares first for a counting library's sake: pins, and the holders of that library's conventions.
#pragma once

#include "lowering/frame.h"

namespace arc::rewriter {

/// Once the body is lowered. `counts` is false if it makes no retain. `function` is null for a block.
std::vector<Text> libraryPrologue(Context &cx, const clang::FunctionDecl *function,
                                  llvm::ArrayRef<const clang::ParmVarDecl *> parameters, bool counts);

/// The statement that keeps a release from deleting an object that lives by value. Empty if it needs none.
Text pinOfLocal(Context &cx, const clang::VarDecl *variable);

} // namespace arc::rewriter
