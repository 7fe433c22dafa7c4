// arc-null-weak: a weak variable is dereferenced with no test for null.
#include "checks/analysis/weak-reads.h"
#include "checks/fixes.h"

using namespace clang;

namespace arc::rewriter::checks {
namespace {

/// `delegate->run();` is skipped when the object has gone, as a message to nil is.
void offerTest(const Program &program, FreshNames &names, const WeakRead &read, Diagnostic &diagnostic) {
  const Index &index = program.index;
  Position statement = dereferenceOf(index, read.position);
  while (index.parentAs<Expr>(statement) && index[statement].ordinal == 0 &&
         !index.parentAs<AbstractConditionalOperator>(statement))
    statement = index[statement].parent;
  if (!program.isStatement(statement)) return;
  FixBuilder fix(program, "skip the statement when the object has gone");
  std::string name = names.strongCopyOf(read.slot, read.position);
  SourceRange slot = read.slot->getSourceRange();
  fix.needsPointerAt(read.position)
      .insertBefore(index[statement].stmt->getBeginLoc(), "if (auto " + name + " = " + fix.textOf(slot) + ") ")
      .replace(slot, name)
      .addTo(diagnostic);
}

} // namespace

void checkNullWeak(const Program &program, ArrayRef<WeakRead> reads) {
  FreshNames names(program);
  for (const WeakRead &read : reads) {
    if (!read.isDereferenced || read.isVouchedFor || read.isThroughGetter) continue;
    Diagnostic &diagnostic = program.report(Problem::NullWeak, read.position,
                                            "the weak " + program.quoted(read.slot) +
                                                " is dereferenced with no test, but is null once its object has died");
    if (const ValueDecl *variable = namedBy(read.slot))
      diagnostic.notes.push_back(program.note(variable->getLocation(), "declared weak here"));
    offerTest(program, names, read, diagnostic);
  }
}

} // namespace arc::rewriter::checks
