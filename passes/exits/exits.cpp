#include "exits/exits.h"

#include "spelling/closures.h"
#include "spelling/control.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <set>

namespace arc::rewriter {
namespace {

using Kind = Cleanup::Kind;

/// Jumps get written-out calls while those stay within a multiple of the function's own size.
constexpr size_t freeCalls = 64, callsPerItem = 6;

class ExitWriter {
public:
  ExitWriter(FunctionExits &function, Draft &draft, ExceptionModel model)
      : function(function), cleanups(function.cleanups), result(function.result), draft(draft), model(model),
        resumed(function.barriers.size()), ways(function.barriers.size()) {}

  WrittenExits run() {
    findBarriers();
    size_t calls = 0;
    for (const Exit &exit : function.exits)
      calls += std::min(cleanups[exit.from].writable, distance(exit.from, exit.to));
    writesJumps = calls <= freeCalls + callsPerItem * (function.exits.size() + cleanups.size());

    for (const Exit &exit : function.exits) plan(exit);
    // Barriers are numbered as they open, so an inner one passes its exits on before the outer one is finished.
    for (unsigned barrier = function.barriers.size(); barrier-- > 0;)
      for (size_t way = 0; way < resumed[barrier].size(); ++way) plan(resumed[barrier][way], barrier);
    skipMarkedChains();

    for (const Route &route : routes) write(route);
    for (unsigned barrier = 0; barrier < function.barriers.size(); ++barrier) writeDispatch(barrier);
    for (CleanupIndex index = 1; index < cleanups.size(); ++index) {
      if (std::optional<OperationIndex> opening = cleanups[index].partner)
        draft.plan.operations[*opening].duty = Duty{cleanups[index].declaration.begin};
      writeGuard(cleanups[index]);
      addRow(cleanups[index]);
    }
    if (usesHolder) written.holderDeclaration = spell::variable(result.holderType, result.holder);
    return std::move(written);
  }

private:
  struct Route {
    Exit exit;
    std::vector<CleanupIndex> calls;
    bool isComplete = false;         ///< The calls are all the cleanups that it passes.
    std::optional<unsigned> barrier; ///< Which it stops at, and then `way` is its number there.
    unsigned way = 0;
    unsigned origin = 0; ///< The barrier that a resumed exit comes from.
  };

  unsigned distance(CleanupIndex from, CleanupIndex to) const { return cleanups[from].depth - cleanups[to].depth; }

  void findBarriers() {
    nearestBarrier.resize(cleanups.size(), noCleanups);
    skippedTo.resize(cleanups.size(), ~0U);
    barrierEnds.resize(function.barriers.size());
    for (CleanupIndex index = 1; index < cleanups.size(); ++index) {
      const Cleanup &cleanup = cleanups[index];
      nearestBarrier[index] = cleanup.kind == Kind::Barrier ? index : nearestBarrier[cleanup.outer];
      if (cleanup.kind == Kind::Barrier) barrierEnds[cleanup.other] = cleanup.scopeEnd;
    }
  }

  void plan(const Exit &exit, unsigned origin = 0) {
    Route route{exit, {}, false, {}, 0, origin};
    CleanupIndex stop = exit.to, at = exit.from;
    if (CleanupIndex barrier = nearestBarrier[at]; cleanups[barrier].depth > cleanups[stop].depth) {
      stop = barrier;
      route.barrier = cleanups[barrier].other;
      route.way = resume(exit, *route.barrier);
    }
    bool hasPlace = route.barrier || (exit.form < ExitForm::InPlace && !exit.isInLibraryMacro);
    if (exit.form == ExitForm::ScopeEnd || (hasPlace && writesJumps)) {
      std::set<CleanupIndex> hidden;
      for (; at != stop && cleanups[at].writable && !hidden.contains(at); at = cleanups[at].outer)
        if (cleanups[at].kind == Kind::Shadow)
          hidden.insert(cleanups[at].other);
        else
          route.calls.push_back(at);
    }
    route.isComplete = at == stop;
    skippedTo[at] = std::min(skippedTo[at], cleanups[stop].depth);
    routes.push_back(std::move(route));
  }

  /// Adds the exit's second step, unless an equal one is there. Returns its number, from 1.
  unsigned resume(Exit exit, unsigned index) {
    Barrier &barrier = function.barriers[index];
    bool keepsResult = exit.isReturn && exit.form != ExitForm::Jump && exit.form != ExitForm::Void;
    auto same = llvm::find_if(resumed[index], [&](const Exit &other) {
      return exit.isReturn ? other.isReturn
                           : draft.tokens.spell(exit.statement, ~0U) == draft.tokens.spell(other.statement, ~0U);
    });
    if (same != resumed[index].end()) return same - resumed[index].begin() + 1;
    if (keepsResult) {
      if (result.type.empty()) written.unnamedResult = exit.statement;
      barrier.declaration +=
          {spell::variable(spell::instance(Shim::Pending, keptType(exit)), barrier.result), barrier.line};
      exit.value = spell::takeResult(barrier.result, result.isObject);
      if (result.isObject)
        exit.form = result.isRetained ? ExitForm::Retained : ExitForm::Offered;
      else if (exit.form == ExitForm::Constant)
        exit.form = ExitForm::Scalar;
      else if (exit.form == ExitForm::GenericLocal)
        exit.form = ExitForm::Generic;
    } else {
      exit.form = ExitForm::Jump;
    }
    exit.from = barrier.outside;
    exit.placement = {{barrier.line.anchor, barrier.line.levels + 1}, std::nullopt, true};
    exit.isResumed = true;
    exit.move.reset();
    exit.retain.reset();
    exit.endings.clear();
    exit.isCall = exit.isMovable = exit.hasTemporaries = exit.isInLibraryMacro = false;
    resumed[index].push_back(std::move(exit));
    return resumed[index].size();
  }

  std::string nameOfWay(unsigned barrier, unsigned way) const {
    TokenIndex jump = resumed[barrier][way - 1].statement.begin;
    bool isGoto = draft.tokens.is(jump, "goto");
    // Two labels may differ only in the case of their first letter.
    bool mayClash = isGoto && !llvm::isLower(draft.tokens[jump + 1].text.front()) && resumed[barrier].size() > 1;
    return spell::wayNamed(draft.tokens[jump + isGoto].text, isGoto) + (mayClash ? std::to_string(way) : "");
  }

  /// False if there is only one way to go on after the try.
  bool recordsWay(unsigned index) const {
    const Barrier &barrier = function.barriers[index];
    return barrier.resumes && resumed[index].size() + barrier.completes > 1;
  }

  Text keptType(const Exit &exit) const {
    if (result.isObject) return spell::instance(Shim::Strong, result.type);
    return exit.form >= ExitForm::Generic ? spell::instance(Shim::Slot, result.type) : result.type;
  }

  /// One pass for all exits, since thousands of them can each pass thousands of cleanups.
  void skipMarkedChains() {
    for (CleanupIndex index = cleanups.size(); index-- > 1;) {
      Cleanup &cleanup = cleanups[index];
      cleanup.isSkipped = skippedTo[index] < cleanup.depth;
      skippedTo[cleanup.outer] = std::min(skippedTo[cleanup.outer], skippedTo[index]);
    }
  }

  static bool needsGuard(const Cleanup &cleanup, bool mayUnwind) {
    bool unwinds = mayUnwind && cleanup.kind != Kind::PoolPop;
    return cleanup.isCall() && cleanup.kind != Kind::DestroyBlock && (unwinds || cleanup.isSkipped);
  }
  static bool hasGuard(const Cleanup &cleanup) {
    return cleanup.dropped.empty() && needsGuard(cleanup, cleanup.mayUnwind);
  }
  static bool wouldHaveGuard(const Cleanup &cleanup) {
    return needsGuard(cleanup, cleanup.mayUnwind || !cleanup.cannotUnwind.empty());
  }

  CallName operationOf(const Cleanup &cleanup, Span source, const std::string &when) {
    Call call = cleanup.kind == Kind::Release   ? Call::Release
                : cleanup.kind == Kind::PoolPop ? Call::PoolPop
                                                : Call::DestroyWeak;
    std::string what = cleanup.kind == Kind::PoolPop ? "the pool" : "`" + cleanup.variable + "`";
    CallName name = draft.operation(call, source, cleanup.variable, what + " " + when);
    draft[name].partner = cleanup.partner;
    draft[name].origin = cleanup.origin;
    draft[name].dropped = cleanup.dropped;
    draft[name].duty = Duty{cleanup.declaration.begin};
    return name;
  }

  static Text operandOf(const Cleanup &cleanup) {
    return cleanup.kind == Kind::DestroyWeak ? spell::addressOf(cleanup.variable) : cleanup.variable;
  }

  /// A return's cleanups run once its value is computed.
  unsigned siteOf(const Exit &exit) const {
    Span statement = exit.statement;
    return draft.tokens.rangeOf(exit.isReturn && exit.form != ExitForm::Jump ? only(statement.last()) : statement)
        .begin;
  }

  Duty dutyOf(const Cleanup &cleanup, const Route &route) const {
    Duty duty{cleanup.declaration.begin};
    if (route.exit.form != ExitForm::ScopeEnd) duty.jump = route.exit.statement.begin;
    if (route.exit.isResumed) duty.afterTry = barrierEnds[route.origin];
    duty.dismissesGuard = hasGuard(cleanup);
    return duty;
  }

  std::vector<Text> callsOf(const Route &route) {
    const Exit &exit = route.exit;
    std::vector<Text> calls = exit.endings;
    bool movesByName = exit.move && !route.barrier && llvm::is_contained(route.calls, exit.move->cleanup);
    if (exit.move && !movesByName) writeTake(draft.edits[exit.move->name]);
    for (CleanupIndex index : route.calls) {
      const Cleanup &cleanup = cleanups[index];
      if (cleanup.kind == Kind::DestroyBlock) {
        calls.push_back(spell::statement(spell::destroyFrame(cleanup.variable)));
        continue;
      }
      bool isEnd = exit.form == ExitForm::ScopeEnd;
      CallName name =
          isEnd
              ? operationOf(cleanup, only(cleanup.scopeEnd), "ends with its scope")
              : operationOf(cleanup, exit.statement,
                            "ends as `" + std::string(draft.tokens[exit.statement.begin].text) + "` leaves its scope");
      if (!isEnd) draft[name].site = siteOf(exit);
      draft[name].duty = dutyOf(cleanup, route);
      bool isMoved = movesByName && index == exit.move->cleanup;
      auto taken = [&](const Text &operand) {
        return hasGuard(cleanup) ? spell::takenFrom(cleanup.guard, operand) : operand;
      };
      if (isMoved) {
        draft[name].dropped = exit.move->why;
        draft.edits[exit.move->name].text = taken(draft.edits[exit.move->name].span);
      }
      if (draft[name].dropped.empty()) calls.push_back(spell::statement(spell::call(name, taken(operandOf(cleanup)))));
    }
    return calls;
  }

  void writeTake(Edit &name) {
    name.text = spell::call(
        draft.operation(Call::Take, name.span, draft.tokens.spell(name.span), "it is moved from, and becomes null"),
        name.span);
  }

  /// The statements that an exit becomes. Empty if it stays as it is.
  std::vector<Text> statementsOf(const Route &route, bool &declares) {
    const Exit &exit = route.exit;
    std::vector<Text> statements = callsOf(route);
    auto before = [&](const Text &statement) { statements.insert(statements.begin(), statement); };
    if (exit.form == ExitForm::ScopeEnd) return statements;
    if (route.barrier) {
      const Barrier &barrier = function.barriers[*route.barrier];
      if (exit.form == ExitForm::Void)
        before(spell::statement(exit.value));
      else if (exit.form != ExitForm::Jump)
        before(keep(exit, barrier));
      if (recordsWay(*route.barrier))
        statements.push_back(spell::chooseWay(barrier.ways, nameOfWay(*route.barrier, route.way)));
      statements.push_back(spell::leaveTry(barrier.label));
      return statements;
    }
    if (exit.form == ExitForm::Generic || exit.form == ExitForm::GenericLocal) return {genericReturn(route)};
    bool isOffered = exit.form == ExitForm::Offered;
    if (statements.empty() && !isOffered && !exit.isResumed) return {};
    if (exit.form == ExitForm::Jump) {
      statements.push_back(exit.isReturn    ? spell::returning({})
                           : exit.isResumed ? Text{draft.tokens.spell(exit.statement, ~0U)}
                                            : Text{exit.statement});
    } else if (exit.form == ExitForm::Void) {
      before(spell::statement(exit.value));
      statements.push_back(spell::returning({}));
    } else {
      Text value = exit.value;
      bool offersHere = isOffered && route.isComplete;
      declares = exit.form != ExitForm::Constant &&
                 (!statements.empty() || (exit.hasTemporaries && route.isComplete) || (offersHere && exit.isCall));
      if (isOffered && !route.isComplete) value = spell::offerLater(result.holder, value);
      usesHolder |= isOffered && !route.isComplete;
      if (declares) before(spell::namedValue(result.name, std::exchange(value, result.name)));
      if (offersHere && !declares && exit.retain)
        offerInRetain(draft.plan.operations[*exit.retain]);
      else if (offersHere)
        value = spell::call(offer(Call::AutoreleaseReturnValue, exit), value);
      statements.push_back(spell::returning(value));
    }
    return statements;
  }

  static void offerInRetain(Operation &retain) {
    retain.call = Call::RetainAutoreleaseReturnValue;
    retain.reason = "the function returns +0, so the result is retained and handed off";
  }

  CallName offer(Call call, const Exit &exit) {
    CallName name =
        draft.operation(call, exit.statement, "the result",
                        result.isRetained ? "the function returns +1, so an object is retained for the caller"
                                          : "the function returns +0, so the result is handed off after every cleanup");
    draft[name].site = siteOf(exit);
    return name;
  }

  Text genericReturn(const Route &route) {
    const Exit &exit = route.exit;
    bool isNamed = result.allowsHolder && (!route.isComplete || exit.form == ExitForm::GenericLocal);
    usesHolder |= isNamed;
    Text arguments = spell::list(isNamed ? Text{result.holder} : spell::temporaryOf(result.holderType), exit.value);
    if (exit.form == ExitForm::GenericLocal)
      return spell::statement(
          spell::call(offer(exit.takesLocal ? Call::GenericReturnMoved : Call::GenericReturnLocal, exit), arguments));
    return spell::returning(spell::call(offer(Call::GenericOffer, exit), arguments));
  }

  static Text keep(const Exit &exit, const Barrier &barrier) {
    Text value = exit.value;
    if (exit.form == ExitForm::Offered || exit.form == ExitForm::Retained)
      value = spell::call(Shim::Adopt, value);
    else if (exit.isMovable)
      value = spell::expiring(value);
    // The finally body may still use a variable that turns out to be an object.
    if (exit.isMovable && exit.form == ExitForm::GenericLocal) value = spell::call(Shim::GenericLoad, value);
    return spell::keepResult(barrier.result, value, exit.mayBeVoid);
  }

  void write(const Route &route) {
    const Exit &exit = route.exit;
    bool declares = false;
    std::vector<Text> statements = statementsOf(route, declares);
    if (exit.isResumed) return ways[route.origin].push_back(std::move(statements));
    if (statements.empty()) return;
    Text &text = draft.edits[exit.edit].text;
    Break line = exit.placement.line;
    if (exit.form == ExitForm::ScopeEnd) {
      text += {line, spell::lines(statements, line)};
    } else if (statements.size() > 1 && (exit.placement.owner || (declares && !exit.placement.isLast))) {
      if (!exit.placement.owner) ++line.levels;
      text = braced(exit.placement, spell::lines(statements, line));
    } else {
      text = spell::lines(statements, line);
    }
  }

  void writeDispatch(unsigned index) {
    Barrier &barrier = function.barriers[index];
    if (!barrier.label.empty() && !ways[index].empty()) barrier.landing = {barrier.line, spell::label(barrier.label)};
    if (!barrier.resumes) return;
    std::vector<std::string> names;
    for (unsigned way = 1; way <= ways[index].size(); ++way) names.push_back(nameOfWay(index, way));
    if (recordsWay(index)) barrier.declaration += {spell::declareWays(barrier.ways, names, barrier.line), barrier.line};
    Text &text = barrier.dispatch;
    for (auto [number, statements] : llvm::enumerate(ways[index])) {
      // Making the last way unconditional lets a compiler see that the function returns.
      if (!barrier.completes && number + 1 == ways[index].size())
        return void(text += {barrier.line, spell::lines(statements, barrier.line)});
      text += {barrier.line, spell::ifWay(barrier.ways, names[number], barrier.line, statements)};
    }
    if (!barrier.completes) text += {barrier.line, spell::unreachable()};
  }

  void writeGuard(const Cleanup &cleanup) {
    if (!cleanup.guardEdit) return;
    Text &text = draft.edits[*cleanup.guardEdit].text;
    if (cleanup.kind == Kind::Destructor) {
      if (cleanup.mayUnwind && model == ExceptionModel::Sjlj)
        text += {cleanup.line, spell::guard(Shim::Unwind, cleanup.guard, cleanup.variable)};
    } else if (hasGuard(cleanup) && cleanup.kind == Kind::PoolPop) {
      text += {cleanup.line, spell::guard(Shim::PoolGuard, cleanup.guard, cleanup.variable)};
      if (cleanup.partner)
        draft.plan.operations[*cleanup.partner].duty = {.owner = cleanup.declaration.begin, .guardsPool = true};
    } else if (wouldHaveGuard(cleanup)) {
      CallName name =
          operationOf(cleanup, cleanup.declaration,
                      cleanup.mayUnwind || !cleanup.isSkipped ? "also ends if an exception passes"
                                                              : "ends at exits that have no place for a call");
      draft[name].isGuard = true;
      draft[name].duty = {.owner = cleanup.declaration.begin, .unwinds = cleanup.mayUnwind};
      draft[name].site = draft.tokens.rangeOf(draft.edits[*cleanup.guardEdit].span).end;
      if (!hasGuard(cleanup)) {
        if (cleanup.dropped.empty()) draft[name].dropped = cleanup.cannotUnwind;
        return;
      }
      text += {cleanup.line, spell::guard(cleanup.mayUnwind ? Shim::Guard : Shim::AtExit, cleanup.guard,
                                          spell::call(name, operandOf(cleanup)))};
    }
  }

  void addRow(const Cleanup &cleanup) {
    if (!cleanup.mayUnwind || !cleanup.dropped.empty() || cleanup.variable.empty() || cleanup.kind == Kind::PoolPop ||
        cleanup.kind > Kind::Destructor)
      return;
    Range declared = draft.tokens.rangeOf(cleanup.declaration);
    std::string action = cleanup.kind == Kind::Release ? spell::describeCleanup(Call::Release, cleanup.variable)
                         : cleanup.kind == Kind::DestroyWeak
                             ? spell::describeCleanup(Call::DestroyWeak, cleanup.variable)
                             : "destroy " + cleanup.variable;
    written.rows.push_back(
        {{declared.file, declared.end, std::max(declared.end, draft.tokens[cleanup.scopeEnd].range.end)},
         declared,
         "any",
         action});
  }

  FunctionExits &function;
  CleanupStack &cleanups;
  const FunctionResult &result;
  Draft &draft;
  ExceptionModel model;
  std::vector<Route> routes;
  std::vector<std::vector<Exit>> resumed;
  std::vector<std::vector<std::vector<Text>>> ways;
  std::vector<CleanupIndex> nearestBarrier;
  std::vector<TokenIndex> barrierEnds;
  std::vector<unsigned> skippedTo; ///< The least depth that some exit goes to from here without writing calls.
  bool writesJumps = true, usesHolder = false;
  WrittenExits written;
};

} // namespace

WrittenExits writeExits(FunctionExits &function, Draft &draft, ExceptionModel model) {
  return ExitWriter(function, draft, model).run();
}

} // namespace arc::rewriter
