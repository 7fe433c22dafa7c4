#include "checks/analysis/owners.h"

#include "checks/analysis/weak-reads.h"
#include "semantics/intent.h"
#include "semantics/library-conventions.h"

using namespace clang;

namespace arc::rewriter::checks {
namespace {

constexpr unsigned deepestFactory = 4;

} // namespace

bool Owners::isFresh(const Expr *expr, unsigned depth) {
  expr = bare(expr);
  if (!program.types.isManaged(expr->getType()) || expr->isGLValue() || depth > deepestFactory) return false;
  if (const auto *creation = dyn_cast<CXXNewExpr>(expr))
    return !creation->getConstructExpr() || !sharesThis(creation->getConstructExpr()->getConstructor());
  return isa<CallExpr>(expr) && isFreshResult(invocationOf(expr), depth);
}

bool Owners::isFreshResult(const Invocation &call, unsigned depth) {
  Convention convention = conventionOf(calleeOf(cast<CallExpr>(call.expr)), program.types);
  if (convention.consumesThis) return call.object && isFresh(call.object, depth + 1);
  const Body *body = program.index.bodyOf(call.function);
  const auto *method = dyn_cast_or_null<CXXMethodDecl>(call.function);
  // A library's +1 result may be one more reference to an object that it keeps.
  if (!authoritiesOf(call.function, program.types).empty())
    return isNamedAsFactory(call.function) && convention.returnsRetained;
  if (!body || (method && method->isVirtual()))
    return convention.returnsRetained || (!poolsOwn && call.is(Known::Runtime) && wrapsArguments(call));
  // Even a +1 function may hand out an object that it keeps, as the `copy` of something immutable does.
  if (auto [known, isNew] = factories.try_emplace(body, false); !isNew) return known->second;
  bool isFactory = false;
  for (Position position = body->begin; position < body->end; ++position) {
    const auto *exit = program.index.get<ReturnStmt>(position);
    if (!exit || program.index[position].body != body || isNull(exit->getRetValue())) continue;
    if (!isFreshReturn(exit->getRetValue(), depth + 1)) return false;
    isFactory = true;
  }
  return factories[body] = isFactory;
}

bool Owners::isFreshReturn(const Expr *result, unsigned depth) {
  const ValueDecl *local = namedBy(result);
  const Expr *value = program.places.onlyValueOf(local);
  if (!value) return isFresh(result, depth);
  return program.types.ownershipOf(local) == Ownership::Strong && isFresh(value, depth) &&
         program.index.get(firstSharingUse(local)) == bare(result);
}

bool Owners::isUnowning(const Transfer &transfer) const {
  if (transfer.type.isNull() || !program.types.isManaged(transfer.type))
    return !transfer.type.isNull() && transfer.type->isPointerType();
  Ownership ownership = program.ownershipOf(transfer);
  return ownership == Ownership::Weak || ownership == Ownership::Unretained;
}

Position Owners::firstSharingUse(const ValueDecl *variable) {
  ArrayRef<Position> uses = program.index.usesOf(variable);
  // While it is being worked out, a recursive call assumes the worst.
  if (auto [known, isNew] = sharingUses.try_emplace(variable, uses.empty() ? nowhere : uses.front()); !isNew)
    return known->second;
  const Local *local = program.index.localOf(variable);
  const auto *sharing = llvm::find_if(
      uses, [&](Position use) { return !local || program.index[use].body != local->body || mayShare(use); });
  return sharingUses[variable] = sharing == uses.end() ? nowhere : *sharing;
}

bool Owners::sharesThis(const FunctionDecl *method) {
  const Body *body = program.index.bodyOf(method);
  if (!body) return false;
  if (auto [known, isNew] = sharingUses.try_emplace(body->decl, nowhere); !isNew) return known->second != nowhere;
  bool shares = llvm::any_of(program.index.thisUsesIn(*body),
                             [&](Position use) { return program.index[use].body != body || mayShare(use); });
  if (const auto *constructor = dyn_cast<CXXConstructorDecl>(body->decl))
    for (const CXXCtorInitializer *init : constructor->inits())
      if (const auto *base = dyn_cast<CXXConstructExpr>(bare(init->getInit())); base && !init->isAnyMemberInitializer())
        shares |= sharesThis(base->getConstructor());
  sharingUses[body->decl] = shares ? body->begin : nowhere;
  return shares;
}

bool Owners::mayShare(Position value) {
  const Index &index = program.index;
  if (assignmentTo(index, value) != nowhere || isOnlyTested(index, value)) return false;
  CastValue cast = outermostCast(program.unit, index, value);
  if (cast.isRetained) return true;
  value = cast.position;
  if (auto [call, site] = invocationOn(index, value); call) return sharesThis(call.function);
  if (index.parentAs<MemberExpr>(value) || program.isStatement(value)) return false;
  std::optional<Transfer> transfer = transferOf(index, value);
  if (!transfer) return true;
  if (transfer->kind != Transfer::Pass) return transfer->kind == Transfer::Return || !isUnowning(*transfer);
  Invocation call = invocationOf(index[transfer->site].stmt);
  if (!index.bodyOf(call.function)) return call.is(Known::MayRetain) || !onlyBorrows(call);
  return !transfer->target || transfer->type->isReferenceType() || firstSharingUse(transfer->target) != nowhere;
}

std::vector<const Expr *> Owners::valuesOf(const ValueDecl *holder) {
  const Index &index = program.index;
  if (!memberInitialisers) {
    memberInitialisers.emplace();
    for (Position position = 0; position < index.size(); ++position)
      if (isa_and_nonnull<FieldDecl>(index[position].initialises))
        memberInitialisers->emplace(index[position].initialises, index.get(position));
  }
  std::vector<const Expr *> values;
  for (auto [at, end] = memberInitialisers->equal_range(holder); at != end; ++at) values.push_back(at->second);
  if (const auto *variable = dyn_cast<VarDecl>(holder); variable && !isa<ParmVarDecl>(variable))
    if (const Expr *init = variable->getAnyInitializer()) values.push_back(init);
  for (Position write : program.places.writesOf(holder))
    if (Position store = assignmentTo(index, write); store != nowhere)
      values.push_back(sidesOfAssignment(index[store].stmt).second);
  for (const Expr *&value : values)
    if (const auto *list = dyn_cast<InitListExpr>(bare(value)); list && list->getNumInits() == 1)
      value = list->getInit(0);
  std::erase_if(values, isNull);
  return values;
}

bool Owners::isGivenOnlyFresh(const ValueDecl *holder) {
  if (auto known = freshHolders.find(holder); known != freshHolders.end()) return known->second;
  auto isNew = [&](const Expr *value) {
    const Expr *first = program.places.onlyValueOf(namedBy(value));
    value = bare(first ? first : value);
    return isa<CXXNewExpr>(value) || isFresh(value) || wrapsArguments(invocationOf(value));
  };
  std::vector<const Expr *> values = valuesOf(holder);
  return freshHolders[holder] = !values.empty() && llvm::all_of(values, isNew);
}

bool Owners::seemsSoleOwner(const ValueDecl *holder) {
  if (auto known = soleOwners.find(holder); known != soleOwners.end()) return known->second;
  const Index &index = program.index;
  auto isKeptElsewhere = [&](const Expr *value) {
    Place place = program.places.of(value);
    return place.isKnown() && place.holder() != holder && (place.isElement || !index.localOf(place.holder()));
  };
  auto goesToKeeper = [&](Position use) {
    std::optional<Transfer> next = transferOf(index, outermostValue(index, use));
    if (!next || next->kind == Transfer::Return || isUnowning(*next)) return false;
    if (next->kind == Transfer::Pass) return insertsIntoObject(invocationOf(index[next->site].stmt));
    return program.types.isManaged(next->type) && !index.localOf(next->target);
  };
  return soleOwners[holder] =
             llvm::none_of(valuesOf(holder), isKeptElsewhere) && llvm::none_of(index.usesOf(holder), goesToKeeper);
}

bool isUntypedData(const Program &program, Position value) {
  const Index &index = program.index;
  if (!program.types.isCounted(index.get(value)->getType())) return false;
  CastValue cast = outermostCast(program.unit, index, value);
  if (cast.isBridged) return false;
  std::optional<Transfer> next = transferOf(index, cast.position);
  if (!next || next->kind != Transfer::Pass || next->type.isNull() || !next->type->isVoidPointerType()) return false;
  const FunctionDecl *callee = invocationOf(index[next->site].stmt).function;
  auto has = [&](Rule rule) { return llvm::is_contained(parametersWith(rule, callee, program.types), next->argument); };
  return callee && !has(Rule::Object) && !has(Rule::Consumed) && !hasRule(Rule::ByHand, callee, program.types) &&
         resultRuleOf(callee, program.types) != Rule::Argument;
}

} // namespace arc::rewriter::checks
