#include "verify/balance/settlement.h"

using namespace clang;

namespace arc::rewriter {
namespace {

class Settlement {
public:
  Settlement(const Unit &unit, const Holdings &holdings, const Regions &regions, const Paths &paths)
      : unit(unit), tokens(unit.sources.tokens), holdings(holdings), regions(regions), all(regions.all), paths(paths) {}

  std::optional<Diagnostic> run() {
    for (const Holding *holding : regions.borrowed) checkBorrowed(*holding);
    for (RegionIndex index = 1; index < all.size(); ++index) {
      if (all[index].kind == Region::Kind::Owner) {
        checkOpening(all[index]);
        checkGuard(all[index], paths.ways[index]);
        if (paths.ways[index].reachesScopeEnd) checkScopeEnd(all[index]);
      }
      checkOrderAtScopeEnd(all[index]);
    }
    for (const Stmt *jump : paths.jumps) checkJump(jump);
    return std::move(first);
  }

private:
  void fault(Range where, TokenIndex owner, const std::string &what) {
    if (first) return;
    auto region = llvm::find_if(all, [&](const Region &each) { return each.holding && each.token == owner; });
    std::string variable(region == all.end() ? StringRef(tokens[owner].text) : region->name);
    std::string name =
        tokens[owner].keyword == Keyword::Pool ? "the pool" : "'" + (variable.empty() ? "(unnamed)" : variable) + "'";
    first = {Problem::Unsupported,
             Severity::Error,
             where,
             "internal error: " + name + " " + what + "; no output is written, since it would be wrong",
             {{tokens[owner].range, "it begins here"}},
             {}};
  }
  void fault(const Region &owner, const std::string &what) { fault(tokens[owner.token].range, owner.token, what); }
  void fault(const Operation *call, const std::string &what) { fault(call->source, call->duty->owner, what); }

  void checkBorrowed(const Holding &holding) {
    if (!unit.options.optimize) fault(holding.openings.front(), "would not be retained, though -O is off");
    for (const Operations *calls : {&holding.guards, &holding.atScopeEnd, &holding.atJumps})
      for (const Operation *call : *calls)
        if (runs(call)) fault(call, "would be released here, though it owns nothing");
  }

  void checkOpening(const Region &owner) {
    size_t openings = owner.holding->openings.size();
    if (!openings && owner.opening == Region::Opening::Needed) fault(owner, "would be ended, but never begun");
    if (openings > (owner.opening == Region::Opening::Forbidden ? 0 : 1))
      fault(owner, "would be retained once too often");
  }

  void checkGuard(const Region &owner, const Paths::Ways &ways) {
    const Operations &guards = owner.holding->guards;
    if (guards.size() > 1) fault(owner, "would have two guards");
    for (const Operation *guard : guards) checkKind(owner, guard);
    // An exception leaves a pool open, since the pool may hold what is thrown.
    if (owner.closing == Call::PoolPop) return;
    // Where `-O` knows better than the declarations, the plan still has the guard, and says why it is dropped.
    SourceLocation step = guards.empty() ? ways.declaredThrow : ways.certainThrow;
    // A `longjmp` runs only the guards that are linked for it.
    bool isSeen = owner.holding->isGuarded() &&
                  (unit.options.exceptions != ExceptionModel::Sjlj || guards.front()->duty->unwinds);
    if (step.isValid() && !isSeen) fault(unit.sources.rangeOf(step), owner.token, "would leak if this throws");
  }

  void checkKind(const Region &owner, const Operation *call) {
    if (call->call != owner.closing) fault(call, "would be ended by the wrong call");
  }

  /// `jump` is the statement that the call is written at, if any.
  void checkCall(const Region &owner, const Operation *call, const Stmt *jump) {
    checkKind(owner, call);
    if (!runs(call) && !isMovedOut(owner, jump)) fault(call, "would leak here, where its release is dropped");
    if (owner.holding->isGuarded() && !call->duty->dismissesGuard)
      fault(call, "would be released twice here: by a call, and by its guard");
    if (!owner.holding->isGuarded() && call->duty->dismissesGuard) fault(call, "has no guard to dismiss here");
  }

  bool isMovedOut(const Region &owner, const Stmt *jump) const {
    const auto *result = dyn_cast_or_null<ReturnStmt>(jump);
    if (!result || !unit.options.optimize || !mentions(result->getRetValue(), owner.name)) return false;
    std::optional<TokenIndex> begin = unit.sources.tokenAt(result->getBeginLoc());
    std::optional<TokenIndex> end = unit.sources.tokenAt(result->getEndLoc());
    if (!begin || !end) return false;
    for (TokenIndex at = *begin; at <= *end; ++at)
      if (holdings.dropsRetainIn(tokens[at].range)) return true;
    return holdings.dropsRetainIn(tokens.rangeOf({*begin, *end + 1}));
  }

  void checkScopeEnd(const Region &owner) {
    const Operations &calls = owner.holding->atScopeEnd;
    if (calls.empty() && !owner.holding->isGuarded()) fault(owner, "would leak at the end of its scope");
    if (calls.size() > 1) fault(calls[1], "would be released twice here");
    for (const Operation *call : calls) checkCall(owner, call, nullptr);
  }

  /// A written call runs before every destructor and guard of its scope.
  void checkOrderAtScopeEnd(const Region &inner) {
    const Region &outer = all[inner.outer];
    if (outer.scope != inner.scope || !outer.holding || outer.holding->atScopeEnd.empty()) return;
    const Operation *call = outer.holding->atScopeEnd.front();
    if (!inner.holding || inner.holding->atScopeEnd.empty() || inner.holding->atScopeEnd.front() > call)
      fault(call, "would be released here before a younger variable");
  }

  void checkJump(const Stmt *jump) {
    std::optional<TokenIndex> token = unit.sources.tokenAt(jump->getBeginLoc());
    if (!token) return;
    RegionIndex from = regions.statements.lookup(jump).before, target = regions.targetOf(jump);
    for (std::optional<TokenIndex> afterTry;;) {
      Leg leg = Leg::of(tokens, *token, afterTry);
      if (afterTry && !checkedLegs.insert(leg).second) return;
      // Of two regions that enclose a point, the inner has the greater index.
      RegionIndex stop = std::max(all[from].barrier, target);
      checkLeg(holdings.on(leg), from, stop, afterTry ? nullptr : jump, tokens[*token].range);
      if (stop == target) return;
      afterTry = all[stop].token;
      from = all[stop].outer;
    }
  }

  /// The written calls must end the innermost owners, one by one. All beyond them must have guards.
  void checkLeg(ArrayRef<const Operation *> calls, RegionIndex at, RegionIndex stop, const Stmt *jump, Range where) {
    for (const Operation *call : calls) {
      if (holdings.of(call->duty->owner).isBorrowed()) continue;
      while (at != stop && all[at].kind == Region::Kind::Try) at = all[at].outer;
      if (at == stop || !all[at].holding || all[at].token != call->duty->owner) {
        const Region &next = all[all[at].unguarded];
        if (all[at].unguarded > stop && next.token > call->duty->owner)
          return fault(where, next.token, "would leak here");
        return fault(call, "would be released here twice, out of order or before its scope ends");
      }
      checkCall(all[at], call, jump);
      at = all[at].outer;
    }
    if (all[at].unguarded > stop) fault(where, all[all[at].unguarded].token, "would leak here");
  }

  const Unit &unit;
  const TokenStream &tokens;
  const Holdings &holdings;
  const Regions &regions;
  const std::vector<Region> &all;
  const Paths &paths;
  std::set<Leg> checkedLegs;
  std::optional<Diagnostic> first;
};

} // namespace

std::optional<Diagnostic> findImbalance(const Unit &unit, const Holdings &holdings, const Regions &regions,
                                        const Paths &paths) {
  return Settlement(unit, holdings, regions, paths).run();
}

} // namespace arc::rewriter
