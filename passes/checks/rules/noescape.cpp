// arc-noescape: a function keeps a parameter that it promised not to keep.
#include "checks/analysis/escapes.h"

using namespace clang;

namespace arc::rewriter::checks {

void checkNoescape(const Program &program) {
  Escapes escapes(program);
  for (const Decl *decl : program.index.declarations) {
    const auto *parameter = dyn_cast<ParmVarDecl>(decl);
    const Local *local = parameter ? program.index.localOf(parameter) : nullptr;
    if (!local || local->body->isDependent || !isNoescape(parameter)) continue;
    for (const Escape &escape : escapes.ofParameter(parameter)) {
      Diagnostic &diagnostic = program.report(Problem::Noescape, escape.site,
                                              quoted(parameter) + " is marked ARC_NOESCAPE, but outlives the call");
      diagnostic.notes.push_back(program.note(parameter->attrs().empty() ? parameter->getLocation()
                                                                         : parameter->getAttrs().front()->getLocation(),
                                              "the promise is made here"));
      escapes.explain(escape, program.index.scopeOf(*local), "the call ends here", diagnostic);
    }
  }
}

} // namespace arc::rewriter::checks
