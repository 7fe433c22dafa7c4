// arc-dangling: an unretained variable is read after the only owner of its object has gone.
#include "checks/analysis/owners.h"
#include "checks/analysis/weak-reads.h"
#include "checks/fixes.h"

using namespace clang;

namespace arc::rewriter::checks {
namespace {

/// Reads that are looked at after one store, which keeps its cost constant.
constexpr unsigned mostReads = 64;

/// Where an owner lets go: an assignment to it, or the end of a scope or pool.
struct Death {
  Position statement;
  bool isScope;
};

class DanglingChecker {
public:
  explicit DanglingChecker(const Program &program)
      : program(program), index(program.index), order(program.order), owners(program) {}

  /// The value at `use` names a local that may be the only owner of its object.
  void check(const VarDecl *owner, Position use) {
    Position value = index.withWrappers(use);
    while (index.parentAs<ExplicitCastExpr>(value)) value = index.withWrappers(index[value].parent);
    std::optional<Transfer> store = transferOf(index, value);
    if (!store || !store->target || store->kind == Transfer::Pass || store->kind == Transfer::Return ||
        !program.types.isManaged(store->type) || program.ownershipOf(*store) != Ownership::Unretained ||
        !holdsFreshObject(owner, use))
      return;
    std::optional<Death> death = deathOf(owner, use);
    Position read = death ? firstReadAfter(*store, *death) : nowhere;
    if (read == nowhere || owners.firstSharingUse(owner) < read) return;
    ArrayRef<Position> whileAlive = between(index.usesOf(store->target), use, index[death->statement].end);
    if (whileAlive.size() > mostReads || llvm::any_of(whileAlive, [&](Position each) { return owners.mayShare(each); }))
      return;
    Diagnostic &diagnostic = program.report(Problem::Dangling, read,
                                            "the unretained " + program.quoted(index.get(read)) +
                                                " is read after the only owner of its object has gone");
    diagnostic.notes.push_back(program.note(store->site, "it is given the object of " + quoted(owner) + " here"));
    const Stmt *end = index[death->statement].stmt;
    diagnostic.notes.push_back(
        program.note(death->isScope ? end->getEndLoc() : end->getSourceRange(), "the object dies here"));
    if (index.localOf(store->target))
      FixBuilder(program, "make " + quoted(store->target) + " strong").removeQualifier(store->target).addTo(diagnostic);
  }

private:
  bool holdsFreshObject(const VarDecl *owner, Position use) {
    ArrayRef<Position> writes = between(program.places.writesOf(owner), 0, use);
    if (writes.empty()) return !isa<ParmVarDecl>(owner) && owner->getInit() && owners.isFresh(owner->getInit());
    Position store = assignmentTo(index, writes.back());
    return store != nowhere && order.dominates(store, use) &&
           owners.isFresh(sidesOfAssignment(index[store].stmt).second);
  }

  std::optional<Death> deathOf(const VarDecl *owner, Position use) const {
    const Local &local = *index.localOf(owner);
    if (program.types.ownershipOf(owner) == Ownership::Autoreleasing) {
      Position pool = program.places.onlyValueOf(owner) ? index.poolAround(local.declaration) : nowhere;
      return pool == nowhere ? std::nullopt : std::optional(Death{pool, true});
    }
    Death death{index.scopeOf(local), true};
    order.forEachAfter(use, program.places.writesOf(owner), [&](Position write) {
      if (Position store = assignmentTo(index, write); store != nowhere) death = {store, false};
      return false;
    });
    return death;
  }

  bool isMemberOfFilled(Position member, Position list) const {
    const ValueDecl *filled = index[index.withWrappers(list)].initialises;
    return filled && program.places.onlyValueOf(filled) && program.places.of(index.get(member)).root == filled;
  }

  Position firstReadAfter(const Transfer &store, const Death &death) const {
    Position found = nowhere, end = index[death.statement].end;
    ArrayRef<Position> uses = between(index.usesOf(store.target), end, nowhere).take_front(mostReads);
    order.forEachAfter(death.isScope ? store.site : death.statement, uses, [&](Position use) {
      if (!between(program.places.writesOf(store.target), index[store.site].end, use + 1).empty()) return false;
      if (index[use].body != index[store.site].body || isOnlyTested(index, use)) return true;
      if (store.place && program.places.of(index.get(use)) != program.places.of(store.place)) return true;
      if (store.kind == Transfer::Fill && !isMemberOfFilled(use, store.site)) return true;
      // Two conditions may exclude each other.
      bool isSure = death.isScope || order.dominates(death.statement, use) ||
                    order.dominatedUntil(use) == order.dominatedUntil(store.site);
      if (isSure && index.get(index.withWrappers(use))->isPRValue()) found = use;
      return found == nowhere;
    });
    return found;
  }

  const Program &program;
  const Index &index;
  const Order &order;
  Owners owners;
};

} // namespace

void checkDangling(const Program &program) {
  DanglingChecker checker(program);
  program.forEach<DeclRefExpr>([&](const DeclRefExpr *reference, Position position) {
    const auto *owner = dyn_cast<VarDecl>(reference->getDecl());
    const Local *local = owner && program.types.isManaged(owner->getType()) ? program.index.localOf(owner) : nullptr;
    if (!local || local->body != program.index[position].body) return;
    Ownership ownership = program.types.ownershipOf(owner);
    if (ownership == Ownership::Strong || ownership == Ownership::Autoreleasing) checker.check(owner, position);
  });
}

} // namespace arc::rewriter::checks
