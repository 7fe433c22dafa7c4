// arc-stack-object: a `new` whose objects no last release could delete.
#include "checks/program.h"

using namespace clang;

namespace arc::rewriter::checks {

void checkStackObject(const Program &program) {
  program.forEach<CXXNewExpr>([&](const CXXNewExpr *creation, Position position) {
    QualType made = program.unit.ast.getBaseElementType(creation->getAllocatedType()).getUnqualifiedType();
    if (!program.types.isManagedClass(made->getAsCXXRecordDecl())) return;
    if (creation->isArray())
      program.report(Problem::StackObject, position,
                     "each object of the managed class " + program.quoted(made) +
                         " needs a 'new' of its own; hold pointers to them, or use 'std::vector'");
    else if (creation->getOperatorNew() && creation->getOperatorNew()->isReservedGlobalPlacementOperator())
      program.report(Problem::StackObject, position,
                     "an object of the managed class " + program.quoted(made) +
                         " cannot be built in place, because its last release deletes it");
  });
}

} // namespace arc::rewriter::checks
