#include "checks/checks.h"

#include "checks/analysis/weak-reads.h"

namespace arc::rewriter {

void runChecks(Unit &unit, std::vector<ClassSighting> &classes) {
  using namespace checks;
  Program program(unit);
  classes = sightClasses(program);
  for (auto *check : {checkManualCall,
                      checkStackObject,
                      checkUnionMember,
                      checkConventionMismatch,
                      checkOwnershipMismatch,
                      checkUnsupportedTypes,
                      checkUnsupportedClasses,
                      checkUnsupportedElements,
                      checkUnsupportedDeleters,
                      checkUnsupportedFiles,
                      checkStackBlock,
                      checkStackCapture,
                      checkOutlivedArgument,
                      checkOutlivedThis,
                      checkDyingThis,
                      checkReleasedClosure,
                      checkFreedInUse,
                      checkUnheldReceiver,
                      checkDanglingContext,
                      checkNoescape,
                      checkRetainCycle,
                      checkUnownedObject,
                      checkUnmarkedDeclaration,
                      checkDangling,
                      checkOutlivedValue,
                      checkPoolEscape,
                      checkRawMemory})
    check(program);
  if (unit.hasProfiles())
    for (auto *check : {checkUnknownConvention, checkManualCounting, checkUnsupportedCounted, checkUnsupportedUnowned,
                        checkProfileAgreement, checkUndestroyedMember})
      check(program);
  std::vector<WeakRead> reads = findWeakReads(program);
  checkRepeatedWeak(program, reads);
  checkNullWeak(program, reads);
}

} // namespace arc::rewriter
