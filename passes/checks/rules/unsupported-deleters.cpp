// arc-unsupported, for a written `new` that goes to a smart pointer which does not take its reference over.
#include "checks/program.h"

using namespace clang;

namespace arc::rewriter::checks {

void checkUnsupportedDeleters(const Program &program) {
  const Index &index = program.index;
  program.forEach<CXXNewExpr>([&](const CXXNewExpr *creation, Position position) {
    if (!program.types.isManaged(creation->getType()) || creation->isArray()) return;
    std::optional<Transfer> transfer = transferOf(index, outermostCast(program.unit, index, position).position);
    if (!transfer || transfer->kind != Transfer::Pass || transfer->argument != 0) return;
    Invocation call = invocationOf(index[transfer->site].stmt);
    if (!call.is(Known::TakesToDelete) || conventionOf(call.function, program.types).consumes(0)) return;
    program.report(Problem::Unsupported, position,
                   program.types.isManaged(transfer->type)
                       ? "a smart pointer with a custom deleter cannot take over a new object of a managed class; use "
                         "the default deleter, or a plain pointer, which owns its object"
                       : "a smart pointer to the unmanaged " + program.quoted(transfer->type->getPointeeType()) +
                             " cannot take over a new object of a managed class; use 'std::make_unique'");
  });
}

} // namespace arc::rewriter::checks
