#include "checks/analysis/drops.h"

#include "semantics/intent.h"

using namespace clang;

namespace arc::rewriter::checks {
namespace {

constexpr unsigned mostAliasesFollowed = 2;
/// After this many drops of the same member in other objects, one is taken to be of this object.
constexpr unsigned mostOtherObjects = 32;
constexpr unsigned deepestCallee = 3, mostSitesInCallee = 4;

} // namespace

bool Drops::isDropped(Position position) const {
  if (assignmentTo(index, position) != nowhere) return true;
  Position parent = index[index.withWrappers(position)].parent;
  auto [member, site] = invocationOn(index, position);
  if (Position element = accessesObject(member)                  ? site
                         : index.get<ArraySubscriptExpr>(parent) ? parent
                                                                 : nowhere;
      element != nowhere) {
    // Storing something else in one element leaves the others.
    Position store = assignmentTo(index, element);
    return store != nowhere ? isNull(sidesOfAssignment(index[store].stmt).second) : isDropped(element);
  }
  if (member) return member.is(Known::Empties) || member.is(Known::Refills);
  if (index.get<CXXDeleteExpr>(parent)) return true;
  std::optional<Transfer> transfer = transferOf(index, index.withWrappers(position));
  if (!transfer || transfer->kind != Transfer::Pass) return false;
  return invocationOf(index[transfer->site].stmt).is(Known::EmptiesArgument);
}

void Drops::addDrops(const ValueDecl *name, unsigned depth, std::vector<Position> &drops) const {
  for (Position use : index.usesOf(name)) {
    if (isa<FunctionDecl>(name)) use = index[index.withWrappers(use)].parent;
    if (!index.get(use)) continue;
    if (isDropped(use)) drops.push_back(use);
    // A reference, and a function that returns one, are other names for it.
    std::optional<Transfer> alias =
        depth < mostAliasesFollowed ? transferOf(index, index.withWrappers(use)) : std::nullopt;
    if (!alias || !alias->target || !alias->type->isLValueReferenceType() ||
        alias->type->getPointeeType().isConstQualified())
      continue;
    if (alias->kind != Transfer::Pass)
      addDrops(alias->target, depth + 1, drops);
    else if (index.localOf(alias->target) && !sitesOf(alias->target).immediate.empty())
      drops.push_back(use);
  }
}

bool Drops::isWait(Position position) const {
  Invocation call = invocationOf(index[position].stmt);
  if (waitsForWork(call.function)) return true;
  if (!call.is(Known::Polls)) return false;
  while (index.parentAs<Expr>(position)) position = index[position].parent;
  return index.parentAs<WhileStmt>(position) || index.parentAs<DoStmt>(position);
}

const Drops::Sites &Drops::sitesOf(const ValueDecl *holder) const {
  auto [found, isNew] = known.try_emplace(holder);
  Sites &sites = found->second;
  if (!isNew) return sites;
  if (holder)
    addDrops(holder, 0, sites.immediate);
  else
    llvm::copy_if(index.calls, std::back_inserter(sites.immediate), [&](Position call) { return isWait(call); });
  llvm::sort(sites.immediate);
  for (Position position : sites.immediate)
    if (holder && index[position].body->outer) sites.deferred.push_back(position);
  if (!index.localOf(holder)) {
    index.addCallers(sites.immediate);
    addDestructions(sites);
  }
  llvm::sort(sites.deferred);
  return sites;
}

void Drops::addDestructions(Sites &sites) const {
  llvm::DenseSet<const Decl *> seen;
  for (Position site : sites.immediate)
    if (const Decl *function = index[site].body->outermost().decl; seen.insert(function).second)
      llvm::append_range(sites.deferred, index.endedBy(function));
}

Position Drops::firstAfter(const Place &place, Position from, Position end) const {
  if (!place.holder()) return nowhere;
  Position first = nowhere;
  unsigned others = 0;
  order.forEachAfter(from, between(sitesOf(place.holder()).immediate, from, end), [&](Position site) {
    const auto *member = index.get<MemberExpr>(site);
    Place dropped = member && isa<FieldDecl>(member->getMemberDecl()) ? places.of(member) : Place();
    bool isOther = dropped.isKnown() && place.isKnown() && dropped != place && ++others < mostOtherObjects;
    if (!isOther) first = site;
    return isOther;
  });
  return first;
}

ArrayRef<Position> Drops::mayDropIn(const Place &place, const Body &body) const {
  return place.holder() ? between(sitesOf(place.holder()).immediate, body.begin, body.end) : ArrayRef<Position>();
}

std::vector<Position> Drops::certainIn(const Place &place, Position begin, Position end) const {
  std::vector<Position> found;
  if (!place.holder()) return found;
  for (Position site : between(sitesOf(place.holder()).immediate, begin, end).take_front(mostOtherObjects)) {
    auto [call, at] = invocationThrough(index, site);
    if (call ? isDroppedBy(call, place, 0) : places.of(index.get(site)) == place) found.push_back(call ? at : site);
  }
  return found;
}

bool Drops::isDroppedBy(const Invocation &call, const Place &place, unsigned depth) const {
  const Body *callee = index.bodyOf(call.function);
  if (!callee || depth == deepestCallee) return false;
  auto dropsIt = [&](Position site) {
    Invocation inner = invocationThrough(index, site).first;
    if (!inner) return places.seenFromCaller(places.of(index.get(site)), call) == place;
    // Further down, only a call on the same object keeps its names.
    bool isOnThis = inner.object && isa<CXXThisExpr>(bare(inner.object));
    if (isOnThis) inner.object = call.object;
    inner.arguments = {};
    return (isOnThis ? call.object != nullptr : !inner.object) && isDroppedBy(inner, place, depth + 1);
  };
  ArrayRef<Position> sites = mayDropIn(place, *callee);
  return llvm::any_of(sites.take_front(mostSitesInCallee),
                      [&](Position site) { return index[site].body == callee && dropsIt(site); });
}

bool Drops::waitsIn(const Body &body) const {
  return !between(sitesOf(nullptr).immediate, body.begin, body.end).empty();
}

bool Drops::isDeferred(const Place &place, Position from) const {
  if (!place.holder()) return false;
  const Body &own = *index[from].body, &function = own.outermost();
  ArrayRef<Position> sites = between(sitesOf(place.holder()).deferred, function.begin, function.end);
  // In the closure that `from` itself is in, the order is plain.
  return llvm::any_of(sites, [&](Position site) { return !own.outer || index[site].body != &own; });
}

bool Drops::waitsAfter(Position from, Position end) const {
  const Sites &waits = sitesOf(nullptr);
  bool found = false;
  order.forEachAfter(from, between(waits.immediate, from, end), [&](Position) { return !(found = true); });
  return found || !between(waits.deferred, index[from].body->begin, end).empty();
}

} // namespace arc::rewriter::checks
