#include "checks/analysis/weak-reads.h"

#include <clang/Basic/Builtins.h>

using namespace clang;

namespace arc::rewriter::checks {
namespace {

/// Older facts about a variable are forgotten, which keeps the cost of a read constant.
constexpr size_t mostFactsConsulted = 16;

/// What is known about a weak variable in the positions [begin, end).
struct Fact {
  enum Kind {
    Tested,
    Asserted, ///< Tested, with an outcome that is kept or handed on.
    Dereferenced,
    Held, ///< By a strong copy.
  } kind;
  Position begin, end;
  const WeakRead *read;
};

Position withCasts(const Index &index, Position position) {
  for (position = index.withWrappers(position);;) {
    const auto *cast = index.parentAs<ExplicitCastExpr>(position);
    if (!cast || cast->getType()->isVoidType()) return position;
    position = index.withWrappers(index[position].parent);
  }
}

bool isWeakSlot(const Program &program, const Expr *slot) {
  return slot->isGLValue() && !isWrapper(slot) &&
         !isa<AbstractConditionalOperator, BinaryOperator, OpaqueValueExpr>(slot) &&
         program.types.isManaged(slot->getType()) && program.types.ownershipOf(slot) == Ownership::Weak;
}

/// A call that returns what a weak member or global has, perhaps by way of another such call.
bool isWeakGetter(const Program &program, const Expr *call) {
  if (!isa<CallExpr>(call) || !call->isPRValue() || !program.types.isManaged(call->getType())) return false;
  const Expr *result = program.places.onlyResultOf(invocationOf(call).function);
  const ValueDecl *holder = result ? program.places.of(call).holder() : nullptr;
  return holder && program.types.ownershipOf(holder) == Ownership::Weak;
}

class Reader {
public:
  explicit Reader(const Program &program) : program(program), index(program.index), order(program.order) {}

  void add(WeakRead &read) {
    Place place = placeOf(read.slot);
    std::string element = place.isElement || !place.isKnown() ? program.quoted(read.slot) : "";
    Key key{index[read.position].body, place.root, place.fields, element};
    std::vector<Fact> &facts = known[key];
    read.isDereferenced = dereferenceOf(index, read.position) != nowhere;
    read.isTest = isOnlyTested(index, read.position);
    if (!read.isTest) consult(facts, place, read);
    if (read.isTest) addTest(facts, read);
    if (read.isDereferenced && !read.isVouchedFor && !read.reliesOn && !read.isThroughGetter)
      facts.push_back({Fact::Dereferenced, read.position, order.dominatedUntil(read.position), &read});
    std::optional<Transfer> copy = transferOf(index, withCasts(index, read.position));
    // What it is copied to is just as weak.
    if (copy && program.ownershipOf(*copy) == Ownership::Weak) read.reliesOn = nullptr;
    if (copy && copy->kind != Transfer::Pass && index.localOf(copy->target) &&
        program.ownershipOf(*copy) == Ownership::Strong) {
      facts.push_back({Fact::Held, read.position, index[index.scopeOf(*index.localOf(copy->target))].end, &read});
      ArrayRef<Position> uses = between(index.usesOf(copy->target), read.position, nowhere);
      if (!uses.empty() && isOnlyTested(index, uses.front())) read.reliesOn = nullptr;
    }
    if (read.isTest && place.holder() && isPredicate(*index[read.position].body))
      predicates[place.holder()].insert(index[read.position].body->decl);
  }

  /// `if (hasDelegate()) delegate->run();` is tested, although the test is elsewhere.
  void vouchByPredicates(WeakRead &read) const {
    auto found = predicates.find(placeOf(read.slot).holder());
    if (found == predicates.end()) return;
    for (const Decl *predicate : found->second)
      read.isVouchedFor |= !between(index.usesOf(predicate), index[read.position].body->begin, read.position).empty();
  }

private:
  using Key = std::tuple<const Body *, const ValueDecl *, llvm::SmallVector<const FieldDecl *, 2>, std::string>;

  static bool isPredicate(const Body &body) {
    const auto *function = dyn_cast<FunctionDecl>(body.decl);
    return function && function->getReturnType()->isBooleanType();
  }

  /// A weak variable is not the same as what it was initialised from.
  Place placeOf(const Expr *slot) const {
    const auto *variable = dyn_cast_or_null<VarDecl>(namedBy(slot));
    if (!variable || variable->getType()->isReferenceType()) return program.places.of(slot);
    return {Place::Variable, variable->getCanonicalDecl(), {}};
  }

  /// True if `value`, which was stored at `from`, is sure to have an owner until `read`.
  bool isOwnedUntil(const Expr *value, Position from, Position read) const {
    value = bare(value);
    if (isa<CXXThisExpr>(value)) return index[from].body == index[read].body;
    const ValueDecl *owner = namedBy(value);
    if (!owner || program.types.ownershipOf(value) != Ownership::Strong || index[from].body != index[read].body)
      return false;
    const Local *local = index.localOf(owner);
    if (local && !index.contains(index.scopeOf(*local), read)) return false;
    // A write later in a loop comes before the next round's read.
    return between(program.places.writesOf(owner), from, std::max(read, index.loopEndBetween(from, read))).empty();
  }

  /// A block that calls itself through a weak variable is alive while it runs.
  bool isRunningBlock(const Place &place, Position read) const {
    const Expr *closure = index.get(index[read].body->closure);
    if (!closure || !place.holder()) return false;
    return llvm::any_of(program.places.writesOf(place.holder()).take_front(mostFactsConsulted), [&](Position write) {
      Position store = assignmentTo(index, write);
      const Expr *value = store == nowhere ? nullptr : bare(sidesOfAssignment(index[store].stmt).second);
      if (const Expr *inner = value ? sidesOfAssignment(value).second : nullptr) value = inner;
      if (const Expr *first = value ? program.places.onlyValueOf(namedBy(value)) : nullptr) value = first;
      return value && bare(value) == closure;
    });
  }

  void consult(std::vector<Fact> &facts, const Place &place, WeakRead &read) const {
    Position at = read.position, bodyBegin = index[at].body->begin;
    while (!facts.empty() && facts.back().end <= at) facts.pop_back();
    ArrayRef<Position> writes =
        place.holder() ? between(program.places.writesOf(place.holder()), bodyBegin, at) : ArrayRef<Position>();
    Position written = writes.empty() ? nowhere : writes.back();
    if (Position store = written == nowhere ? nowhere : assignmentTo(index, written); store != nowhere) {
      read.isVouchedFor = isOwnedUntil(sidesOfAssignment(index[store].stmt).second, store, at);
      if (index.contains(store, at)) written = nowhere;
    } else if (const Expr *value = place.fields.empty() ? program.places.onlyValueOf(place.root) : nullptr) {
      read.isVouchedFor = isOwnedUntil(value, index.localOf(place.root)->declaration, at);
    }
    read.isVouchedFor |= isRunningBlock(place, at);
    if (read.isVouchedFor) return;
    for (const Fact &fact : llvm::reverse(ArrayRef(facts).take_back(mostFactsConsulted))) {
      if (at < fact.begin || at >= fact.end) continue;
      bool isStale = written != nowhere && written > fact.read->position;
      if (fact.kind == Fact::Held || isStale) {
        read.isVouchedFor |= fact.kind != Fact::Dereferenced;
        read.reliesOn = nullptr;
        return;
      }
      read.isVouchedFor |= fact.kind != Fact::Dereferenced;
      if (fact.kind == Fact::Tested || read.isDereferenced) read.reliesOn = fact.read;
    }
  }

  /// Works out where the test has shown the variable not to be null.
  void addTest(std::vector<Fact> &facts, const WeakRead &read) const {
    auto holdsIn = [&](Position begin, Position end) { facts.push_back({Fact::Tested, begin, end, &read}); };
    // The truth of the expression at `at` that implies a live object.
    bool whenAlive = true;
    for (Position at = withCasts(index, read.position);; at = withCasts(index, index[at].parent)) {
      Position parent = index[at].parent;
      const auto *binary = index.get<BinaryOperator>(parent);
      const auto *unary = index.get<UnaryOperator>(parent);
      const auto *call = index.get<CallExpr>(parent);
      if (unary && unary->getOpcode() == UO_LNot) {
        whenAlive = !whenAlive;
      } else if (binary && binary->isEqualityOp()) {
        bool withNull = isNull(binary->getLHS()) || isNull(binary->getRHS());
        if (withNull == (binary->getOpcode() == BO_EQ)) whenAlive = !whenAlive;
      } else if (binary && binary->isLogicalOp()) {
        if (whenAlive != (binary->getOpcode() == BO_LAnd)) return;
        if (index[at].ordinal == 0) holdsIn(index[at].end, index[parent].end);
      } else if (!call || call->getBuiltinCallee() != Builtin::BI__builtin_expect) {
        if (isa_and_nonnull<IfStmt, ConditionalOperator, WhileStmt, ForStmt>(index.get<Stmt>(parent)))
          return addBranches(at, whenAlive, holdsIn);
        bool isPrinted = call && call->getDirectCallee() && call->getDirectCallee()->isVariadic();
        if (!isPrinted) facts.push_back({Fact::Asserted, index[at].end, order.dominatedUntil(at), &read});
        return;
      }
    }
  }

  void addBranches(Position condition, bool whenAlive, llvm::function_ref<void(Position, Position)> holdsIn) const {
    Position parent = index[condition].parent;
    const Stmt *statement = index[parent].stmt;
    Position first = index[condition].end, end = index[parent].end;
    if (isa<WhileStmt, ForStmt>(statement))
      return whenAlive ? holdsIn(first, end) : holdsIn(end, order.dominatedUntil(parent));
    Position second = index[first].end, whenNull = whenAlive ? second : first;
    // Code that stores a new value when it finds null goes on with an object either way.
    if (whenNull < end && (order.leaves(whenNull) || assigns(whenNull))) holdsIn(end, order.dominatedUntil(parent));
    whenAlive ? holdsIn(first, second) : holdsIn(second, end);
  }

  bool assigns(Position branch) const {
    if (index.get<CompoundStmt>(branch))
      for (Position child = branch + 1; child < index[branch].end; child = index[child].end)
        if (assigns(child)) return true;
    const Expr *statement = index.get(branch);
    const Expr *target = statement ? sidesOfAssignment(bare(statement)).first : nullptr;
    return target && program.types.ownershipOf(target) == Ownership::Weak;
  }

  const Program &program;
  const Index &index;
  const Order &order;
  std::map<Key, std::vector<Fact>> known;
  std::map<const ValueDecl *, std::set<const Decl *>> predicates;
};

} // namespace

Position dereferenceOf(const Index &index, Position position) {
  const Node &node = index[withCasts(index, position)];
  if (const auto *member = index.get<MemberExpr>(node.parent))
    return member->isArrow() && member->getMemberDecl()->isCXXInstanceMember() ? node.parent : nowhere;
  const auto *unary = index.get<UnaryOperator>(node.parent);
  const auto *binary = index.get<BinaryOperator>(node.parent);
  bool needsObject = (unary && unary->getOpcode() == UO_Deref) || (binary && binary->getOpcode() == BO_PtrMemI) ||
                     (index.get<CallExpr>(node.parent) && node.ordinal == 0);
  return needsObject ? node.parent : nowhere;
}

bool isOnlyTested(const Index &index, Position position) {
  position = withCasts(index, position);
  for (Position inner = position; index.get<CastExpr>(inner) || isWrapper(index[inner].stmt); ++inner)
    if (index.get(inner)->getType()->isBooleanType()) return true;
  const auto *binary = index.parentAs<BinaryOperator>(position);
  return binary && binary->isComparisonOp();
}

std::vector<WeakRead> findWeakReads(const Program &program) {
  std::vector<WeakRead> reads;
  program.forEach<Expr>([&](const Expr *slot, Position position) {
    if (isWeakGetter(program, slot)) return reads.push_back({position, slot, /*isThroughGetter=*/true});
    if (!isWeakSlot(program, slot)) return;
    // The arms of `?:` are loaded as one.
    Position whole = outermostValue(program.index, position);
    if (program.index.get(whole)->isPRValue() && !program.index.parentAs<LambdaExpr>(whole))
      reads.push_back({position, slot});
  });
  Reader reader(program);
  for (WeakRead &read : reads) reader.add(read);
  for (WeakRead &read : reads) reader.vouchByPredicates(read);
  return reads;
}

} // namespace arc::rewriter::checks
