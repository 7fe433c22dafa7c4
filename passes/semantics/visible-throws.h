// Whether a step that may throw leads to a `throw` of the user's. In the sjlj model, nothing else jumps.
#pragma once

#include "semantics/steps.h"

namespace arc::rewriter {

class VisibleThrows {
public:
  enum class Risk { None, Unknown, Seen };

  explicit VisibleThrows(const Sources &sources) : sources(sources) {}

  Risk of(const Step &step);

private:
  Risk ofSteps(const Steps &steps);
  Risk ofTree(const clang::Stmt *node);
  Risk ofFunction(const clang::FunctionDecl *function);

  const Sources &sources;
  llvm::DenseMap<const clang::FunctionDecl *, Risk> functions;
};

} // namespace arc::rewriter
