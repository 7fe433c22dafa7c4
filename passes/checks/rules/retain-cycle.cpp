// arc-retain-cycle: an object, or something it owns, stores a closure or a child that holds it strongly.
#include "checks/analysis/holds.h"
#include "checks/capture-fixes.h"

using namespace clang;

namespace arc::rewriter::checks {
namespace {

// These keep the cost of one store constant.
constexpr size_t longestCycle = 4, mostHoldersTried = 6;

class CycleFinder {
public:
  CycleFinder(const Program &program, Holds &holds) : program(program), index(program.index), holds(holds) {}

  /// The holds that form a cycle with this one, itself first, or nothing.
  llvm::SmallVector<const Hold *> add(const Hold &hold) {
    llvm::SmallVector<const Hold *> chain{&hold};
    if (hold.isAlias || !isObject(hold.held.place) || !extend(chain)) chain.clear();
    holdersByRoot[hold.held.place.root].push_back(&hold);
    return chain;
  }

private:
  bool isObject(const Place &place) const {
    if (place.holder()) return program.types.isManaged(place.holder()->getType().getNonReferenceType());
    return true;
  }

  /// True if what `owner` holds keeps the slot of `next` alive.
  bool leadsTo(const Hold &owner, const Hold &next) const {
    bool isShared = owner.held.capture && owner.held.capture->kind == Captured::Shared;
    bool isItself = owner.held.place == next.target && !next.isInsertion && !isShared;
    return !isItself && holds.reaches(owner.held.place, next.target);
  }

  /// True if the names in an earlier hold still mean the same at `site`.
  bool isCurrent(const Hold &earlier, Position site) const {
    if (earlier.site != site && !index.contains(earlier.site, site) && !program.order.mayReach(earlier.site, site))
      return false;
    for (Place place : {earlier.target, earlier.held.place})
      for (;; place.fields.pop_back()) {
        if (program.drops.firstAfter(place, earlier.site, site) != nowhere) return false;
        if (place.fields.empty()) break;
      }
    return true;
  }

  bool extend(llvm::SmallVector<const Hold *> &chain) const {
    const Hold &newest = *chain.front(), &last = *chain.back();
    if (leadsTo(newest, last)) return llvm::none_of(chain, [&](const Hold *hold) { return holds.isUndone(*hold); });
    auto found = holdersByRoot.find(last.target.root);
    if (chain.size() == longestCycle || found == holdersByRoot.end()) return false;
    for (const Hold *earlier : llvm::reverse(ArrayRef(found->second).take_back(mostHoldersTried))) {
      if (llvm::is_contained(chain, earlier) || !leadsTo(*earlier, last) || !isCurrent(*earlier, newest.site)) continue;
      chain.push_back(earlier);
      if (extend(chain)) return true;
      chain.pop_back();
    }
    return false;
  }

  const Program &program;
  const Index &index;
  Holds &holds;
  llvm::DenseMap<const ValueDecl *, std::vector<const Hold *>> holdersByRoot;
};

void noteHold(const Program &program, const Hold &hold, Diagnostic &diagnostic) {
  std::string target = "'" + hold.target.spell() + "'", held = "'" + hold.held.place.spell() + "'";
  std::string what = hold.held.closure ? "a closure" : hold.held.through != nowhere ? "a new object" : held;
  std::string reason = hold.setter ? ", going by the name of " + quoted(hold.setter) : "";
  diagnostic.notes.push_back(program.note(hold.origin, target + " holds " + what + " strongly" + reason));
  if (hold.held.through != nowhere)
    diagnostic.notes.push_back(program.note(hold.held.through, "whose constructor keeps a strong reference" +
                                                                   (hold.held.closure ? "" : " to " + held)));
  if (hold.held.closure)
    diagnostic.notes.push_back(program.note(hold.held.capture->location, "the closure captures " + held + " strongly"));
}

void report(const Program &program, FreshNames &names, ArrayRef<const Hold *> cycle) {
  const auto *captured = llvm::find_if(cycle, [](const Hold *hold) { return hold->held.closure; });
  Diagnostic &diagnostic = program.report(
      Problem::RetainCycle, cycle.front()->site,
      "this makes a retain cycle, so '" + cycle.front()->held.place.spell() + "' will never be released; " +
          (captured == cycle.end() ? "make the reference back to the owner __weak" : "capture a __weak copy"));
  for (const Hold *hold : llvm::reverse(cycle)) noteHold(program, *hold, diagnostic);
  if (captured == cycle.end() || program.isInstantiated(cycle.front()->site)) return;
  if (const Held &held = (*captured)->held; held.through == nowhere)
    offerWeakCopy(program, names, held.closure, *held.capture, diagnostic);
}

} // namespace

void checkRetainCycle(const Program &program) {
  Holds holds(program);
  FreshNames names(program);
  for (const Body &body : program.index.bodies) {
    CycleFinder finder(program, holds);
    for (const Hold &hold : holds.of(body)) {
      if (hold.held.place.kind == Place::This && hold.held.place.fields.empty() &&
          !program.types.isManagedClass(classOf(body)))
        continue;
      llvm::SmallVector<const Hold *> cycle = finder.add(hold);
      // A cycle that one call makes by itself has been reported in the callee.
      bool isCallees = cycle.size() > 1 && llvm::all_of(cycle, [&](const Hold *each) {
                         return each->site == hold.site && each->origin != each->site && !each->held.closure;
                       });
      if (!cycle.empty() && !isCallees) report(program, names, cycle);
    }
  }
}

} // namespace arc::rewriter::checks
