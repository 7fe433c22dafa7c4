#include "frontend/syntax.h"

#include "frontend/prelude.h"

using namespace clang;

namespace arc::rewriter {

std::string predefinesFor(Syntax syntax, std::string clangPredefines) {
  return syntax == Syntax::Dialect ? withPrelude(std::move(clangPredefines)) : std::move(clangPredefines);
}

void allowSyntax(Syntax syntax, DiagnosticsEngine &engine) {
  if (syntax == Syntax::Dialect) allowDialect(engine);
}

} // namespace arc::rewriter
