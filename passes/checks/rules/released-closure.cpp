// arc-released-closure: a running closure clears or replaces the only variable that holds it, and then uses a capture.
#include "checks/analysis/escapes.h"
#include "checks/fixes.h"

using namespace clang;

namespace arc::rewriter::checks {
namespace {

constexpr unsigned mostUsesOfHolder = 64, deepestAlias = 6;

/// What a use of the variable does with the closure in it.
enum class Access { Other, TakesCopy, CallsInPlace };

Access accessAt(const Index &index, Position use, unsigned depth = 0) {
  if (depth == deepestAlias) return Access::Other;
  auto [call, site] = invocationOn(index, use);
  if (call && (!call.function || call.isOperator(OO_Call))) return Access::CallsInPlace;
  if (accessesObject(call)) return accessAt(index, site, depth + 1);
  Position whole = outermostValue(index, use), parent = index[whole].parent;
  const auto *member = index.get<MemberExpr>(parent);
  if (index.get<ArraySubscriptExpr>(parent) || (member && isKnownAs(member->getMemberDecl(), Known::Element)))
    return accessAt(index, parent, depth + 1);
  std::optional<Transfer> next = call ? std::nullopt : transferOf(index, whole);
  if (!next) return call.is(Known::Swaps) ? Access::TakesCopy : Access::Other;
  bool isIterator = isKnownAs(index.get(use)->getType(), Known::Iterator);
  if (next->kind != Transfer::Initialise) return isIterator ? Access::Other : Access::TakesCopy;
  // A reference or an iterator is another name, and a range-for reaches its variable through some.
  const auto *loop = index.parentAs<CXXForRangeStmt>(parent);
  const ValueDecl *name = loop ? loop->getLoopVariable() : next->target;
  if (!name->getType()->isReferenceType() && !isIterator) return Access::TakesCopy;
  Access access = Access::Other;
  llvm::SmallVector<const Decl *> names{name};
  if (const auto *parts = dyn_cast<DecompositionDecl>(name)) llvm::append_range(names, parts->bindings());
  for (const Decl *each : names)
    for (Position later : index.usesOf(each).take_front(deepestAlias))
      access = std::max(access, accessAt(index, later, depth + 1));
  return access;
}

class ReleasedClosureChecker {
public:
  explicit ReleasedClosureChecker(const Program &program)
      : program(program), index(program.index), escapes(program), names(program) {}

  void check(Position closure) {
    const Body &body = *index.bodyOfClosure(index.get(closure));
    if (index.capturesOf(index.get(closure)).empty() || body.isDependent) return;
    for (const Escape &home : escapes.homesOf(closure))
      for (Position drop : program.drops.certainIn(home.place, body.begin, body.end)) {
        Position statement = fullExpressionAround(index, drop), use = captureUsedAfter(closure, statement);
        if (index[drop].body != &body || use == nowhere || !owns(home.place) ||
            isHeldWhileRunning(home.place, body, statement))
          continue;
        Diagnostic &diagnostic = program.report(Problem::ReleasedClosure, statement,
                                                "this releases the running closure, which '" + home.place.spell() +
                                                    "' holds, and a capture is used afterwards");
        escapes.tellStory(home, diagnostic);
        diagnostic.notes.push_back(program.note(use, "the capture has died with the closure, and is used here"));
        return offerHold(drop, statement, use, diagnostic);
      }
  }

private:
  Position captureUsedAfter(Position closure, Position statement) const {
    const Body &body = *index[statement].body;
    Position first = nowhere;
    for (const Captured &capture : index.capturesOf(index.get(closure))) {
      ArrayRef<Position> uses = capture.variable ? index.usesOf(capture.variable) : index.thisUsesIn(body);
      program.order.forEachAfter(statement, between(uses, body.begin, body.end), [&](Position use) {
        first = std::min(first, use);
        return false;
      });
    }
    return first;
  }

  /// In a local that nothing uses.
  bool isOnlyKept(Position use) const {
    const ValueDecl *copy = index[outermostValue(index, use)].initialises;
    return index.localOf(copy) && index.usesOf(copy).empty();
  }

  bool owns(const Place &place) const {
    const ValueDecl *holder = place.holder();
    return holder &&
           (program.types.isManaged(holder->getType()) ? program.types.ownershipOf(holder) == Ownership::Strong
                                                       : keepsAlive(holder->getType(), program.types));
  }

  /// By a copy that the closure takes first, or because all who run it call a copy.
  bool isHeldWhileRunning(const Place &place, const Body &closure, Position drop) const {
    bool isCopied = false, isCalledInPlace = false;
    for (Position use : index.usesOf(place.holder()).take_front(mostUsesOfHolder)) {
      Access access = accessAt(index, use);
      if (access == Access::TakesCopy && closure.begin <= use && use < index[drop].end) return true;
      isCopied |= access == Access::TakesCopy && !isOnlyKept(use);
      isCalledInPlace |= access == Access::CallsInPlace;
    }
    return isCopied && !isCalledInPlace;
  }

  /// A copy of a `std::function` would be another closure, so this helps only a block.
  void offerHold(Position drop, Position statement, Position use, Diagnostic &diagnostic) {
    const Expr *slot = index.get(drop);
    if (assignmentTo(index, drop) == nowhere || !slot->getType()->isBlockPointerType() ||
        !program.order.dominates(statement, use) || program.isInstantiated(drop))
      return;
    FixBuilder fix(program, "hold the block until it returns");
    fix.declareBefore(statement, "[[maybe_unused]] auto " + names.make("running", "block", drop) + " = " +
                                     fix.textOf(slot->getSourceRange()) + ";")
        .addTo(diagnostic);
  }

  const Program &program;
  const Index &index;
  Escapes escapes;
  FreshNames names;
};

} // namespace

void checkReleasedClosure(const Program &program) {
  ReleasedClosureChecker checker(program);
  for (Position closure : program.index.closures)
    if (program.isDialect(closure)) checker.check(closure);
}

} // namespace arc::rewriter::checks
