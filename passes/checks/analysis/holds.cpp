#include "checks/analysis/holds.h"

#include "semantics/intent.h"

using namespace clang;

namespace arc::rewriter::checks {
namespace {

// These keep the cost of one store constant.
constexpr unsigned deepestValue = 6, mostHeld = 16, longestSummary = 16, mostCallsAfterSetter = 256;

bool isCallers(const Place &place) { return place.kind == Place::This || isa_and_nonnull<ParmVarDecl>(place.root); }

bool isClosure(QualType type) {
  const CXXRecordDecl *record = type->getAsCXXRecordDecl();
  return type->isBlockPointerType() || isKnownAs(type, Known::TypeEraser) || (record && record->isLambda());
}

bool isUnseenSetter(const Program &program, const Invocation &call) {
  return call.object && isNamedAsSetter(call.function) && !program.index.bodyOf(call.function) &&
         !call.is(Known::Runtime) && !call.is(Known::HasNoFamily);
}

/// By another call of the same setter, or of what is named as its opposite.
bool isUnset(const Program &program, const Hold &hold, Position begin, Position end) {
  return llvm::any_of(between(program.index.calls, begin, end).take_front(mostCallsAfterSetter), [&](Position site) {
    Invocation call = invocationOf(program.index[site].stmt);
    bool undoes = declaresSameEntity(call.function, hold.setter) ? llvm::any_of(call.arguments, isNull)
                                                                 : isNamedAsRemover(call.function);
    return undoes && call.object && program.places.of(call.object) == hold.target;
  });
}

} // namespace

bool Holds::reaches(const Place &owner, const Place &slot) const {
  return slot.startsWith(owner) &&
         llvm::all_of(ArrayRef(slot.fields).drop_front(owner.fields.size()),
                      [&](const FieldDecl *field) { return keepsAlive(field, program.types); });
}

bool Holds::isUndone(const Hold &hold) const {
  const Drops &drops = program.drops;
  const Body &body = *program.index[hold.site].body;
  const Body *closure = hold.held.closure ? program.index.bodyOfClosure(hold.held.closure) : nullptr;
  auto isDropped = [&](const Place &place) {
    return drops.firstAfter(place, hold.site, body.end) != nowhere || (closure && drops.isDroppedIn(place, *closure));
  };
  if (hold.setter && (isUnset(program, hold, hold.site + 1, body.end) ||
                      (closure && isUnset(program, hold, closure->begin, closure->end))))
    return true;
  for (Place place = hold.target; !place.fields.empty(); place.fields.pop_back())
    if (isDropped(place)) return true;
  return hold.held.capture && hold.held.capture->kind == Captured::Shared && isDropped(hold.held.place);
}

const std::vector<Hold> &Holds::of(const Body &body) {
  // While it is being worked out, a recursive call finds it empty.
  auto [known, isNew] = byBody.try_emplace(&body);
  if (!isNew || body.kind != FileKind::Dialect || body.isDependent) return known->second;
  std::vector<Hold> holds;
  for (Position position = body.begin; position < body.end;) {
    bool isOwn = program.index[position].body == &body;
    if (isOwn) addAt(position, holds);
    position = isOwn ? position + 1 : program.index[position].end;
  }
  return known->second = std::move(holds);
}

const std::vector<Hold> &Holds::summaryOf(const FunctionDecl *function) {
  const Body *body = program.index.bodyOf(function);
  auto [known, isNew] = summaries.try_emplace(body);
  if (!isNew || !body || body->outer) return known->second;
  auto isSteady = [&](const Place &place) {
    return isCallers(place) && (!place.root || llvm::none_of(program.places.writesOf(place.root), [&](Position write) {
             return assignmentTo(program.index, write) != nowhere;
           }));
  };
  std::vector<Hold> summary;
  for (const Hold &hold : of(*body))
    if (summary.size() < longestSummary && !hold.isAlias && isSteady(hold.target) && isSteady(hold.held.place) &&
        hold.target.root != hold.held.place.root && !isUndone(hold))
      summary.push_back(hold);
  return known->second = std::move(summary);
}

void Holds::addAt(Position position, std::vector<Hold> &holds) {
  const Node &node = program.index[position];
  const auto *expr = dyn_cast<Expr>(node.stmt);
  if (!expr) return;
  auto add = [&](const Place &target, const Expr *value, bool isInsertion) {
    std::vector<Held> found;
    if (target.isKnown()) findHeld(value, 0, found);
    for (Held &held : found) holds.push_back({target, std::move(held), position, position, isInsertion});
  };
  if (const auto *field = dyn_cast_or_null<FieldDecl>(node.initialises)) {
    add({Place::This, nullptr, {field}}, expr, false);
  } else if (const ValueDecl *local = node.initialises; program.places.onlyValueOf(local)) {
    if (local->hasAttr<BlocksAttr>()) add({Place::Variable, local, {}}, expr, false);
    if (Place source = program.types.isManaged(local->getType()) ? program.places.of(expr) : Place(); source.isElement)
      holds.push_back({source, {{Place::Variable, local, {}}, nullptr, {}}, position, position, true, true});
  }
  if (const auto *store = dyn_cast<BinaryOperator>(expr); store && store->getOpcode() == BO_Assign) {
    if (program.types.isManaged(store->getType()) && program.types.ownershipOf(store->getLHS()) == Ownership::Strong)
      add(program.places.of(store->getLHS()), store->getRHS(), false);
  } else if (Invocation call = invocationOf(expr); insertsIntoObject(call)) {
    for (const Expr *argument : call.arguments)
      add(program.places.of(call.object), argument, call.is(Known::AddsMember));
  } else if (isUnseenSetter(program, call)) {
    size_t before = holds.size();
    for (auto [argument, parameter] : llvm::zip(call.arguments, call.function->parameters()))
      if (isClosure(argument->getType()) && !isNoescape(parameter)) add(program.places.of(call.object), argument, true);
    for (Hold &hold : llvm::drop_begin(holds, before)) hold.setter = call.function;
  } else if (call && !call.isConstruction()) {
    addCall(call, position, holds);
  }
}

void Holds::addCall(const Invocation &call, Position site, std::vector<Hold> &holds) {
  for (const Hold &inner : summaryOf(call.function)) {
    Place target = program.places.seenFromCaller(inner.target, call);
    std::vector<Held> found;
    if (target.isKnown()) findPassed(inner.held, call, 0, found);
    for (Held &held : found)
      holds.push_back({target, std::move(held), site, inner.origin, inner.isInsertion, false, inner.setter});
  }
}

void Holds::findPassed(const Held &inner, const Invocation &call, unsigned depth, std::vector<Held> &found) {
  const auto *parameter = dyn_cast_or_null<ParmVarDecl>(inner.place.root);
  if (parameter && inner.place.fields.empty()) {
    if (parameter->getFunctionScopeIndex() < call.arguments.size())
      findHeld(call.arguments[parameter->getFunctionScopeIndex()], depth + 1, found);
  } else if (Place place = program.places.seenFromCaller(inner.place, call); place.isKnown() && !place.isElement) {
    found.push_back({place, nullptr, {}});
  }
}

void Holds::findInParts(const Expr *whole, unsigned depth, std::vector<Held> &found) {
  llvm::SmallVector<const Stmt *> parts(llvm::drop_begin(whole->children(), isa<ConditionalOperator>(whole) ? 1 : 0));
  if (const CXXRecordDecl *record = isa<InitListExpr>(whole) ? whole->getType()->getAsCXXRecordDecl() : nullptr)
    for (auto [part, field] :
         llvm::zip(llvm::drop_begin(parts, std::min<size_t>(record->getNumBases(), parts.size())), record->fields()))
      if (!keepsAlive(field, program.types)) part = nullptr;
  for (const Stmt *part : parts)
    if (part) findHeld(cast<Expr>(part), depth + 1, found);
}

void Holds::findReturned(const Invocation &call, unsigned depth, std::vector<Held> &found) {
  const Expr *result = program.places.onlyResultOf(call.function);
  std::vector<Held> inCallee;
  if (result && !result->getType()->isPointerType()) findHeld(result, depth + 1, inCallee);
  for (const Held &held : inCallee)
    if (isCallers(held.place)) findPassed(held, call, depth, found);
}

void Holds::findHeld(const Expr *value, unsigned depth, std::vector<Held> &found) {
  if (depth > deepestValue || found.size() >= mostHeld) return;
  value = bare(value);
  if (isa<LambdaExpr, BlockExpr>(value)) return findCaptured(value, depth, found);
  if (isa<ConditionalOperator, InitListExpr, CXXStdInitializerListExpr, CXXNewExpr>(value))
    return findInParts(value, depth, found);
  Invocation call = invocationOf(value);
  if (forwardsArgument(call) || copiesBlock(call) || wrapsArguments(call)) {
    if (forwardsArgument(call) || keepsAlive(value->getType(), program.types))
      for (const Expr *argument : call.arguments) findHeld(argument, depth + 1, found);
    return;
  }
  if (call && call.isConstruction()) {
    for (const Hold &inner : summaryOf(call.function)) {
      size_t before = found.size();
      if (reaches({Place::This, nullptr, {}}, inner.target)) findPassed(inner.held, call, depth, found);
      for (Held &held : llvm::drop_begin(found, before)) held.through = inner.origin;
    }
    return;
  }
  if (call && value->isPRValue()) findReturned(call, depth, found);
  Place place = program.places.of(value);
  bool isObject = program.types.isManaged(value->getType());
  // A parameter of any type may turn out to be a closure.
  if (place.isKnown() && !place.isElement &&
      (isObject || (place.root && isCallers(place) && value->getType()->isRecordType())))
    found.push_back({place, nullptr, {}});
  // A local holds what its one value holds.
  if (const Expr *first = place.fields.empty() ? program.places.soleValueOf(place.root) : nullptr)
    if (!program.places.of(first).isKnown()) findHeld(first, depth + 1, found);
}

void Holds::findCaptured(const Expr *closure, unsigned depth, std::vector<Held> &found) {
  for (const Captured &capture : program.index.capturesOf(closure)) {
    const VarDecl *variable = capture.variable;
    if (capture.kind == Captured::Reference || found.size() >= mostHeld) continue;
    if (!variable) {
      if (isa<BlockExpr>(closure)) found.push_back({{Place::This, nullptr, {}}, closure, capture});
      continue;
    }
    QualType type = capture.type();
    if (program.types.isManaged(type) ? program.types.ownershipOf(variable) != Ownership::Strong
                                      : !type->isRecordType())
      continue;
    size_t before = found.size();
    const Expr *value = capture.init() ? capture.init() : program.places.onlyValueOf(variable);
    if (value && (capture.init() || !type->isPointerType()) && capture.kind != Captured::Shared)
      findHeld(value, depth + 1, found);
    else if (Place place = program.places.ofVariable(variable); !place.isElement)
      found.push_back({place, nullptr, {}});
    for (Held &held : llvm::drop_begin(found, before))
      if (!held.closure) held = {held.place, closure, capture, held.through};
  }
}

} // namespace arc::rewriter::checks
