// Ways through Clang's AST that Clang does not offer.
#pragma once

#include "frontend/clang-ast.h"

namespace arc::rewriter {

/// Visits the children of a node, and the body of a block, which Clang does not count as one.
void forEachChild(const clang::Stmt *node, llvm::function_ref<void(const clang::Stmt *)> visit);

} // namespace arc::rewriter
