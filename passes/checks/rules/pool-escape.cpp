// arc-pool-escape: an autoreleasing variable is written inside a pool that ends before it does.
#include "checks/fixes.h"

using namespace clang;

namespace arc::rewriter::checks {
namespace {

/// The innermost pool that is sure to be open at `position`: around it, or in a callee that runs its closure.
Position poolOpenAt(const Program &program, Position position, const Local &slot) {
  const Index &index = program.index;
  for (const Body *body = index[position].body;; position = body->closure, body = body->outer) {
    if (Position pool = index.poolAround(position); pool != nowhere)
      return slot.declaration != nowhere && index.contains(pool, slot.declaration) ? nowhere : pool;
    if (body == slot.body || !body->outer) return nowhere;
    Position closure = outermostValue(index, body->closure);
    while (index.parentAs<CXXConstructExpr>(closure)) closure = outermostValue(index, index[closure].parent);
    std::optional<Transfer> transfer = transferOf(index, closure);
    if (!transfer || !transfer->target) continue;
    for (Position use : index.usesOf(transfer->target))
      if (Position pool = index.poolAround(use); pool != nowhere && invocationOn(index, use).first) return pool;
  }
}

/// True if every caller in sight passes null or the address of a strong local, and there can be no others.
bool canPointToStrong(const Program &program, const ParmVarDecl *parameter) {
  const Index &index = program.index;
  const auto *function = dyn_cast<FunctionDecl>(parameter->getDeclContext());
  auto isInMainFile = [&](const Decl *decl) { return program.sources.isInMainFile(decl->getLocation()); };
  if (!function || !llvm::all_of(function->redecls(), isInMainFile)) return false;
  auto isHandedOn = [&](Position use) { return transferOf(index, outermostValue(index, use)).has_value(); };
  return llvm::none_of(index.usesOf(parameter), isHandedOn) && llvm::all_of(index.usesOf(function), [&](Position use) {
           const auto *call = index.parentAs<CallExpr>(index.withWrappers(use));
           if (!call || call->getDirectCallee() != namedBy(index.get(use))) return false;
           const Expr *argument = invocationOf(call).arguments[parameter->getFunctionScopeIndex()];
           return isNull(argument) || program.types.ownershipOf(argument) == Ownership::Strong;
         });
}

void checkWrite(const Program &program, const Expr *slot, Position site) {
  slot = bare(slot);
  while (isa<UnaryOperator, ArraySubscriptExpr>(slot)) slot = bare(cast<Expr>(*slot->child_begin()));
  const ValueDecl *variable = namedBy(slot);
  const Local *local = program.index.localOf(variable);
  Position pool = local ? poolOpenAt(program, site, *local) : nowhere;
  if (pool == nowhere) return;
  bool isOwnSlot = program.types.isManaged(variable->getType());
  Diagnostic &diagnostic =
      program.report(Problem::PoolEscape, site,
                     "the object that is written " + std::string(isOwnSlot ? "to " : "through ") + quoted(variable) +
                         " is autoreleased, and dies with a pool that ends before the variable does");
  diagnostic.notes.push_back(program.note(program.index[pool].stmt->getEndLoc(), "the pool ends here"));
  const auto *parameter = dyn_cast<ParmVarDecl>(variable);
  if (isOwnSlot)
    FixBuilder(program, "make " + quoted(variable) + " strong").removeQualifier(variable).addTo(diagnostic);
  else if (parameter && canPointToStrong(program, parameter))
    FixBuilder(program, "make it point to __strong").qualifyPointee(parameter, Ownership::Strong).addTo(diagnostic);
}

} // namespace

void checkPoolEscape(const Program &program) {
  const Types &types = program.types;
  program.forEach<Expr>([&](const Expr *expr, Position position) {
    if (types.managedLevel(expr->getType()).isNull()) return;
    std::optional<Transfer> transfer = transferOf(program.index, position);
    if (!transfer || isNull(expr) || program.ownershipOf(*transfer) != Ownership::Autoreleasing) return;
    if (transfer->kind == Transfer::Assign && types.isManaged(transfer->type))
      return checkWrite(program, transfer->place, transfer->site);
    if (transfer->kind != Transfer::Pass || types.isManaged(transfer->type) ||
        types.ownershipOf(expr) != Ownership::Autoreleasing)
      return;
    bool isIgnored = program.index.localOf(transfer->target) && program.index.usesOf(transfer->target).empty();
    if (!isIgnored && !transfer->type->getPointeeType().isConstQualified()) checkWrite(program, expr, position);
  });
}

} // namespace arc::rewriter::checks
