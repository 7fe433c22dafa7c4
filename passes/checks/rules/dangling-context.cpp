// arc-dangling: an object is handed out as a `void *`, such as a callback's context, which outlives its only owner.
#include "checks/analysis/escapes.h"
#include "checks/analysis/owners.h"
#include "semantics/intent.h"

using namespace clang;

namespace arc::rewriter::checks {
namespace {

/// Calls that are looked at after one escape, which keeps its cost constant.
constexpr unsigned mostLaterCalls = 64;

/// The cast that makes a `void *` of the value at `use`, and takes no reference. Else `nowhere`.
Position bridgeAround(const Program &program, Position use) {
  const Index &index = program.index;
  for (Position at = use; isWrapper(index[at].stmt) || at == use || index.get<CastExpr>(at); at = index[at].parent) {
    if (index.get(at)->getType()->isVoidPointerType()) {
      Position written = index[index.withWrappers(at)].parent;
      if (!index.get<ExplicitCastExpr>(at) && index.get<ExplicitCastExpr>(written)) at = written;
      Keyword bridge = program.unit.bridgeOf(index[at].stmt);
      // A C library takes its own objects as `void *` too, and may retain them.
      bool isObjectStill =
          bridge == Keyword::None && program.types.isCounted(index.get(use)->getType()) && !isUntypedData(program, use);
      return bridge == Keyword::BridgeRetained || isObjectStill ? nowhere : at;
    }
    if (index[at].parent == nowhere) break;
  }
  return nowhere;
}

/// A later call may be the one that uses the context, or takes it back.
bool mayBeSettled(const Program &program, const VarDecl *owner, Position site, Position end) {
  const Index &index = program.index;
  return llvm::any_of(between(index.calls, index[site].end, end).take_front(mostLaterCalls), [&](Position later) {
    Invocation call = invocationOf(index[later].stmt);
    if (onlyBorrows(call) || (call.object && namedBy(bare(call.object)) == owner)) return false;
    return !call.function || index.bodyOf(call.function) || mayRunOrEndCallbacks(call.function) ||
           call.function == invocationOf(index[site].stmt).function;
  });
}

void checkOwner(const Program &program, Escapes &escapes, Owners &owners, const VarDecl *owner) {
  const Index &index = program.index;
  const Local &local = *index.localOf(owner);
  std::vector<Position> bridges;
  for (Position use : index.usesOf(owner))
    if (Position bridge = bridgeAround(program, use); bridge != nowhere) bridges.push_back(bridge);
  auto shares = [&](Position use) {
    return index[use].body != local.body || (bridgeAround(program, use) == nowhere && owners.mayShare(use));
  };
  if (bridges.empty() || !owners.isFresh(owner->getInit()) || llvm::any_of(index.usesOf(owner), shares)) return;
  ArrayRef<Position> writes = program.places.writesOf(owner);
  Position death = writes.empty() ? index.scopeOf(local) : assignmentTo(index, writes.front());
  for (Position bridge : bridges) {
    if (death == nowhere || bridge >= index[death].end) return;
    for (const Escape &escape : escapes.ofValue(bridge, death, Cargo::Address)) {
      if (escape.kind != Escape::Used && mayBeSettled(program, owner, escape.site, index[death].end)) continue;
      Diagnostic &diagnostic =
          program.report(Problem::Dangling, escape.kind == Escape::Used ? escape.site : bridge,
                         "this 'void *' outlives " + quoted(owner) +
                             ", the only owner of its object; keep an owner, or pass it with __bridge_retained");
      if (escape.kind == Escape::Used) diagnostic.notes.push_back(program.note(bridge, "this cast takes no reference"));
      return escapes.explain(escape, death, "the object dies here", diagnostic);
    }
  }
}

} // namespace

void checkDanglingContext(const Program &program) {
  Escapes escapes(program);
  Owners owners(program, /*poolsOwn=*/true);
  program.forEachDeclared<VarDecl>([&](const VarDecl *owner) {
    const Local *local = program.index.localOf(owner);
    if (local && local->init != nowhere && !local->body->isDependent && program.types.isManaged(owner->getType()) &&
        program.types.ownershipOf(owner) == Ownership::Strong)
      checkOwner(program, escapes, owners, owner);
  });
}

} // namespace arc::rewriter::checks
