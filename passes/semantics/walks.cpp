#include "semantics/walks.h"

using namespace clang;

namespace arc::rewriter {

void forEachChild(const Stmt *node, llvm::function_ref<void(const Stmt *)> visit) {
  if (const auto *block = dyn_cast<BlockExpr>(node)) visit(block->getBody());
  for (const Stmt *child : node->children())
    if (child) visit(child);
}

} // namespace arc::rewriter
