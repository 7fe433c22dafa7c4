// arc-repeated-weak: a weak variable is read again as if it could not have changed.
#include "checks/analysis/weak-reads.h"
#include "checks/fixes.h"

#include <llvm/ADT/MapVector.h>

using namespace clang;

namespace arc::rewriter::checks {
namespace {

constexpr size_t mostRepeatsNoted = 4;

void offerSingleRead(const Program &program, FreshNames &names, const WeakRead &first,
                     ArrayRef<const WeakRead *> repeats, Diagnostic &diagnostic) {
  // Without a test, a strong copy would only hide the chance of null.
  if (!first.isTest || first.slot->HasSideEffects(program.unit.ast, /*IncludePossibleEffects=*/false)) return;
  FixBuilder fix(program, "read it once, into a strong variable");
  std::string name = names.strongCopyOf(first.slot, first.position);
  fix.needsPointerAt(first.position)
      .declareBefore(first.position, "auto " + name + " = " + fix.textOf(first.slot->getSourceRange()) + ";")
      .replace(first.slot->getSourceRange(), name);
  for (const WeakRead *repeat : repeats) fix.replace(repeat->slot->getSourceRange(), name);
  fix.addTo(diagnostic);
}

} // namespace

void checkRepeatedWeak(const Program &program, ArrayRef<WeakRead> reads) {
  llvm::MapVector<const WeakRead *, llvm::SmallVector<const WeakRead *>> repeatsByFirst;
  for (const WeakRead &read : reads)
    if (read.reliesOn) repeatsByFirst[read.reliesOn].push_back(&read);
  FreshNames names(program);
  for (const auto &[first, repeats] : repeatsByFirst) {
    Diagnostic &diagnostic =
        program.report(Problem::RepeatedWeak, first->position,
                       "the weak " + program.quoted(first->slot) + " is " + (first->isTest ? "tested" : "used") +
                           " here and read again, but can turn null in between");
    for (const WeakRead *repeat : ArrayRef(repeats).take_front(mostRepeatsNoted))
      diagnostic.notes.push_back(program.note(repeat->position, "it is read again here"));
    offerSingleRead(program, names, *first, repeats, diagnostic);
  }
}

} // namespace arc::rewriter::checks
