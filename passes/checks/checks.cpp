#include "checks/checks.h"

#include "checks/program.h"

namespace arc::rewriter {

void runChecks(Unit &unit, std::vector<ClassSighting> &classes) {
  using namespace checks;
  Program program(unit);
  classes = sightClasses(program);
  for (auto *check :
       {checkManualCall, checkStackObject, checkUnionMember, checkConventionMismatch, checkOwnershipMismatch,
        checkUnsupportedTypes, checkUnsupportedClasses, checkUnsupportedFiles, checkUnmarkedDeclaration})
    check(program);
}

} // namespace arc::rewriter
