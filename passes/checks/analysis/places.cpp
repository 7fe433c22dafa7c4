#include "checks/analysis/places.h"

using namespace clang;

namespace arc::rewriter::checks {
namespace {

/// Longer names are unknown, which keeps the cost of a chain linear.
constexpr unsigned deepestPlace = 24;

Place throughPointer(Place place, const Expr *pointer) {
  const Expr *source = bare(pointer);
  const auto *unary = dyn_cast<UnaryOperator>(source);
  if (!source->getType()->isArrayType() && !(unary && unary->getOpcode() == UO_AddrOf)) place.isIndirect = true;
  return place;
}

} // namespace

bool Place::startsWith(const Place &prefix) const {
  return isKnown() && kind == prefix.kind && root == prefix.root && prefix.fields.size() <= fields.size() &&
         std::equal(prefix.fields.begin(), prefix.fields.end(), fields.begin());
}

Place Place::rebased(Place base) const {
  base.fields.append(fields);
  base.isIndirect |= isIndirect;
  base.isElement |= isElement;
  return base;
}

std::string Place::spell() const {
  std::string text = root ? root->getNameAsString() : "this";
  bool isPointer = !root || root->getType().getNonReferenceType()->isPointerType();
  for (const FieldDecl *field : fields) {
    if (field->isAnonymousStructOrUnion()) continue;
    text += (isPointer ? "->" : ".") + field->getNameAsString();
    isPointer = field->getType()->isPointerType();
  }
  return text;
}

Place Places::resolve(const Expr *expr, unsigned depth) const {
  if (++depth > deepestPlace) return {};
  expr = bare(expr);
  if (isa<CXXThisExpr>(expr)) return {Place::This, nullptr, {}};
  if (const auto *reference = dyn_cast<DeclRefExpr>(expr)) return resolveVariable(reference->getDecl(), depth);
  if (const auto *member = dyn_cast<MemberExpr>(expr)) {
    const auto *field = dyn_cast<FieldDecl>(member->getMemberDecl());
    if (!field) return resolveVariable(member->getMemberDecl(), depth);
    Place place = resolve(member->getBase(), depth);
    if (member->isArrow()) place = throughPointer(place, member->getBase());
    place.isIndirect |= field->getType()->isReferenceType();
    if (isKnownAs(field, Known::Element))
      place.isElement = true;
    else
      place.fields.push_back(field);
    return place;
  }
  if (const auto *element = dyn_cast<ArraySubscriptExpr>(expr)) {
    Place place = throughPointer(resolve(element->getBase(), depth), element->getBase());
    place.isElement = true;
    return place;
  }
  if (const auto *unary = dyn_cast<UnaryOperator>(expr)) {
    if (unary->getOpcode() == UO_AddrOf) return resolve(unary->getSubExpr(), depth);
    if (unary->getOpcode() == UO_Deref) return throughPointer(resolve(unary->getSubExpr(), depth), unary->getSubExpr());
  }
  return isa<CallExpr>(expr) ? resolveCall(expr, depth) : Place();
}

Place Places::resolveVariable(const ValueDecl *variable, unsigned depth) const {
  if (!isa<VarDecl, BindingDecl>(variable)) return {};
  // The iterator of a range-for stays in its range.
  if (const auto *hidden = dyn_cast<VarDecl>(variable);
      hidden && hidden->isImplicit() && hidden->getInit() && !hidden->isInitCapture())
    return resolve(hidden->getInit(), depth);
  if (const auto *captured = dyn_cast<VarDecl>(variable);
      captured && captured->isInitCapture() && captured->getInit() && isa<CXXThisExpr>(bare(captured->getInit())))
    return {Place::This, nullptr, {}};
  if (const Expr *value = onlyValueOf(variable)) {
    bool isPointer = variable->getType()->isPointerType() || variable->getType()->isBlockPointerType();
    Place same = variable->getType()->isReferenceType() || isPointer ? resolve(value, depth) : Place();
    // A copy of a pointer stays behind when the original moves on.
    const auto *unary = dyn_cast<UnaryOperator>(bare(value));
    bool mayDiffer =
        isPointer && !(unary && unary->getOpcode() == UO_AddrOf) && mayChange(same, *index.localOf(variable));
    if (same.isKnown() && !mayDiffer) return same;
  }
  return {Place::Variable, cast<ValueDecl>(variable->getCanonicalDecl()), {}};
}

bool Places::mayChange(const Place &place, const Local &during) const {
  if (place.isElement || (place.root && !writesOf(place.root).empty())) return true;
  return llvm::any_of(place.fields, [&](const FieldDecl *field) {
    auto [found, isNew] = changes.try_emplace(field);
    if (isNew) index.addCallers(found->second = writesOf(field));
    return !between(found->second, during.declaration, during.body->end).empty();
  });
}

Place Places::resolveCall(const Expr *expr, unsigned depth) const {
  Invocation call = invocationOf(expr);
  if (forwardsArgument(call)) return resolve(call.arguments.front(), depth);
  if (accessesObject(call)) {
    Place place = resolve(call.object, depth);
    QualType type = bare(call.object)->getType();
    place.isElement |= !isKnownAs(type, Known::SingleValue);
    place.isIndirect |= !isKnownAs(type, Known::SoleOwner);
    return place;
  }
  const Expr *result = expr->isGLValue() || expr->getType()->isPointerType() ? onlyResultOf(call.function) : nullptr;
  Place place = result ? resolve(result, depth) : Place();
  if (place.kind == Place::This) return call.object ? place.rebased(resolve(call.object, depth)) : Place();
  return index.localOf(place.root) ? Place() : place;
}

Place Places::objectOf(const Invocation &call) const {
  return call.object->getType()->isPointerType() ? throughPointer(of(call.object), call.object) : of(call.object);
}

Place Places::seenFromCaller(const Place &place, const Invocation &call) const {
  const Expr *base = nullptr;
  const auto *parameter = dyn_cast_or_null<ParmVarDecl>(place.root);
  if (parameter && parameter->getDeclContext() == call.function) {
    if (parameter->getFunctionScopeIndex() < call.arguments.size())
      base = call.arguments[parameter->getFunctionScopeIndex()];
  } else if (place.kind == Place::This && !(call.owner() && call.owner()->isLambda())) {
    base = call.object;
  } else {
    return place;
  }
  Place outer = base ? of(base) : Place();
  return outer.isKnown() ? place.rebased(outer) : outer;
}

bool Places::isWrite(Position use) const {
  if (assignmentTo(index, use) != nowhere) return true;
  const Node &node = index[index.withWrappers(use)];
  const auto *expr = cast<Expr>(node.stmt);
  if (!expr->isGLValue() || expr->getType().isConstQualified()) return false;
  if (node.initialises) return node.initialises->getType()->isReferenceType();
  if (index.get<UnaryOperator>(node.parent) || index.get<CompoundAssignOperator>(node.parent)) return true;
  Invocation call = node.parent == nowhere ? Invocation() : invocationOf(index[node.parent].stmt);
  // The library's forwarding references copy what they are given.
  bool isCopied = call && (insertsIntoObject(call) || wrapsArguments(call));
  return call && call.object != expr && !isCopied && !(call.is(Known::Moves) && expr->getType()->isRecordType());
}

ArrayRef<Position> Places::writesOf(const ValueDecl *variable) const {
  auto [found, isNew] = writes.try_emplace(variable);
  if (isNew)
    llvm::copy_if(index.usesOf(variable), std::back_inserter(found->second),
                  [&](Position use) { return isWrite(use); });
  return found->second;
}

const Expr *Places::onlyValueOf(const ValueDecl *variable) const {
  const auto *local = dyn_cast_or_null<VarDecl>(variable);
  if (!local || isa<ParmVarDecl>(local) || !local->hasLocalStorage() || !local->getInit()) return nullptr;
  if (!index.localOf(local)) return nullptr;
  return local->getType()->isReferenceType() || writesOf(local).empty() ? local->getInit() : nullptr;
}

const Expr *Places::soleValueOf(const ValueDecl *variable) const {
  if (!index.localOf(variable) || isa<ParmVarDecl>(variable) || writesOf(variable).size() != 1)
    return onlyValueOf(variable);
  Position store = assignmentTo(index, writesOf(variable).front());
  return store == nowhere ? nullptr : sidesOfAssignment(index[store].stmt).second;
}

const Expr *Places::onlyResultOf(const FunctionDecl *function) const {
  const Body *body = index.bodyOf(function);
  if (!body || (isa<CXXMethodDecl>(function) && cast<CXXMethodDecl>(function)->isVirtual())) return nullptr;
  auto [found, isNew] = results.try_emplace(function, nullptr);
  if (!isNew) return found->second;
  for (Position position = body->begin; position < body->end; ++position) {
    const auto *exit = index.get<ReturnStmt>(position);
    if (exit && index[position].body == body)
      return found->second = index[position].end == body->end ? exit->getRetValue() : nullptr;
  }
  return nullptr;
}

} // namespace arc::rewriter::checks
