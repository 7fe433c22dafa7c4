// Through expressions and variables.
#include "checks/analysis/flow.h"

#include <llvm/Support/SaveAndRestore.h>

using namespace clang;

namespace arc::rewriter::checks {
namespace {

// These keep the cost of one closure constant, however large the function is.
constexpr unsigned deepestFlow = 24, mostValues = 512, mostEscapes = 16, longestPath = 5;

bool isPointerLike(QualType type) { return type->isPointerType() || isKnownAs(type, Known::SmartPointer); }

bool isRead(const Index &index, Position use) {
  return assignmentTo(index, use) == nowhere && !insertsIntoObject(invocationOn(index, use).first);
}

} // namespace

Flow::Flow(Escapes &escapes, Position scope, bool isSummary, Position birth)
    : escapes(escapes), program(escapes.program), index(program.index), frame(*index[scope].body), scope(scope),
      scopeEnd(index[scope].end), birth(birth), isSummary(isSummary) {}

bool Flow::isUncopiedBlock(Position value, const Trail &trail) const {
  return trail.cargo == Cargo::StackBlock && index.get(value)->getType()->isBlockPointerType();
}

void Flow::follow(Position position, Trail trail) {
  if (depth == deepestFlow || visited.size() > mostValues || trail.path.size() > longestPath ||
      index[position].body->isDependent || !visited.insert(position).second)
    return;
  llvm::SaveAndRestore deeper(depth, depth + 1);
  while (position != nowhere && (trail.isInDeleter() || escapes.mayHoldClosure(index.get(position)->getType())))
    position = climb(position, trail);
}

Position Flow::climb(Position position, Trail &trail) {
  const Node &node = index[position];
  const Expr *parent = index.get(node.parent);
  if (trail.cargo == Cargo::Object && !passesObjectOn(position, trail)) return nowhere;
  if (isa_and_nonnull<CastExpr>(parent)) return climbCast(position, trail);
  if (passesThrough(index, position)) return node.parent;
  if (auto [call, site] = invocationOn(index, position); call) {
    callOn(call, site, trail);
  } else if (isa_and_nonnull<LambdaExpr>(parent)) {
    capture(node.parent, position,
            node.initialises ? program.types.ownershipOf(node.initialises)
                             : program.types.ownershipOf(index.get(position)),
            trail);
  } else if (isa_and_nonnull<MemberExpr>(parent)) {
    return climbMember(position, trail);
  } else if (isa_and_nonnull<InitListExpr, CXXParenListInitExpr>(parent)) {
    return climbList(position, trail);
  } else if (isa_and_nonnull<ArraySubscriptExpr, CXXNewExpr, CXXStdInitializerListExpr>(parent)) {
    return node.parent;
  } else if (const auto *unary = dyn_cast_or_null<UnaryOperator>(parent)) {
    bool isAddress = unary->getOpcode() == UO_AddrOf && trail.cargo == Cargo::Object;
    return unary->getOpcode() == UO_Deref || isAddress ? node.parent : nowhere;
  } else if (std::optional<Transfer> next = transferOf(index, position)) {
    transfer(position, *next, trail);
  } else if (node.parent == nowhere && isa<CXXConstructorDecl>(frame.decl)) {
    store({Place::This, nullptr, {}}, position, trail); // The initialiser of a base.
  }
  return nowhere;
}

Position Flow::climbCast(Position position, Trail &trail) {
  Position cast = index[position].parent;
  QualType type = index.get(cast)->getType();
  if (trail.cargo == Cargo::Address && program.types.isManaged(type)) {
    escape(Escape::Used, cast, trail.then(cast, "it is turned back into an object here"));
    return nowhere;
  }
  if (!isUncopiedBlock(position, trail) || type->isBlockPointerType()) return cast;
  Position written = index[index.withWrappers(position)].parent;
  bool isCopied = program.types.isManaged(type) ||
                  (written != nowhere && program.unit.bridgeOf(index[written].stmt) == Keyword::BridgeRetained);
  if (isCopied && index[cast].body->kind == FileKind::Dialect) return nowhere;
  if (trail.missedCopy.kind == MissedCopy::None) trail.missedCopy = {MissedCopy::ToVoid, position};
  return cast;
}

Position Flow::climbMember(Position position, Trail &trail) const {
  Position member = index[position].parent;
  const auto *field = dyn_cast<FieldDecl>(index.get<MemberExpr>(member)->getMemberDecl());
  if (!field) return nowhere;
  if (isKnownAs(field, Known::Element)) return member;
  // An object that the library has built keeps its closure in some member that can be called.
  if (trail.path.empty())
    return isKnownAs(field->getType(), Known::TypeEraser) || field->getType()->isBlockPointerType() ? member : nowhere;
  if (trail.path.front() != field) return nowhere;
  trail.path.erase(trail.path.begin());
  return member;
}

Position Flow::climbList(Position position, Trail &trail) {
  std::optional<Transfer> element = transferOf(index, position);
  if (element
          ? !survives(position, *element, trail)
          : isUncopiedBlock(position, trail) && keepsAlive(index.get(index[position].parent)->getType(), program.types))
    return nowhere;
  if (element && element->kind == Transfer::Fill && element->site == index[position].parent &&
      !isKnownAs(element->target, Known::Element))
    trail.path.insert(trail.path.begin(), cast<FieldDecl>(element->target));
  return index[position].parent;
}

void Flow::capture(Position closure, Position value, Ownership ownership, Trail trail) {
  if (ownership == Ownership::Weak || (isUncopiedBlock(value, trail) && ownership == Ownership::Strong)) return;
  if (trail.cargo == Cargo::Object && ownership == Ownership::Unretained) return;
  if (trail.cargo == Cargo::StackBlock) trail.cargo = Cargo::Closure;
  trail.path.clear();
  follow(closure, trail.then(closure, "it is captured by this closure"));
}

bool Flow::survives(Position value, const Transfer &transfer, Trail &trail) {
  if (transfer.kind == Transfer::Pass) return true;
  if (transfer.kind != Transfer::Return && transfer.type->isReferenceType())
    return !isa_and_nonnull<FieldDecl>(transfer.target);
  if (trail.cargo == Cargo::Object) return ownsObject(transfer);
  Ownership ownership = program.ownershipOf(transfer);
  if (!isUncopiedBlock(value, trail)) return ownership != Ownership::Weak || trail.cargo == Cargo::StackBlock;
  bool isOwning = ownership == Ownership::Strong || ownership == Ownership::Autoreleasing;
  if (isOwning && index[value].body->kind != FileKind::Manual) {
    escape(Escape::Used, transfer.site, trail.then(value, "it is copied here, too late"));
    return false;
  }
  if (trail.missedCopy.kind == MissedCopy::None) trail.missedCopy = {MissedCopy::Store, value, transfer.target};
  return true;
}

void Flow::transfer(Position value, const Transfer &transfer, Trail trail) {
  if (!survives(value, transfer, trail)) return;
  if (transfer.kind == Transfer::Pass) {
    pass(value, transfer, trail);
  } else if (transfer.kind == Transfer::Return) {
    if (index[value].body == &frame)
      return escape(Escape::Returned, transfer.site, trail.then(transfer.site, "it is returned here"));
    // A lambda in the frame returns it to where that lambda is called.
    for (Position callee : between(index.usesOf(index[value].body->decl), frame.begin, frame.end))
      if (Position call = index[index.withWrappers(callee)].parent; index.get<CallExpr>(call)) follow(call, trail);
  } else if (transfer.kind == Transfer::Assign) {
    store(program.places.of(transfer.place), transfer.site, trail);
    follow(transfer.site, trail);
  } else if (const auto *field = dyn_cast<FieldDecl>(transfer.target)) {
    store({Place::This, nullptr, {field}}, transfer.site, trail);
  } else if (!isa<ParmVarDecl>(transfer.target)) {
    store({Place::Variable, cast<ValueDecl>(transfer.target->getCanonicalDecl()), {}}, transfer.site, trail);
  }
}

void Flow::store(const Place &place, Position site, const Trail &trail) {
  if (!place.isKnown()) return;
  const Local *local = index.localOf(place.root);
  bool isOwn = local && frame.begin <= local->body->begin && local->body->end <= frame.end;
  if (isOwn && isa<ParmVarDecl>(place.root))
    isOwn = !place.root->getType()->isReferenceType() && !(isPointerLike(place.root->getType()) && place.isIndirect);
  bool isUnnamed = place.root && (place.root->isImplicit() || place.root->getName().empty());
  Trail next = isUnnamed ? trail : trail.then(site, "it is stored in '" + place.spell() + "' here");
  if (!isOwn || outlivesObject(place, site)) return escape(Escape::Stored, site, next, place);
  if (homes.size() < mostEscapes) homes.push_back({Escape::Stored, site, place, next});
  followVariable(place, site, next);
}

void Flow::followParameter(const ValueDecl *parameter, const Trail &trail) {
  for (Position use : index.usesOf(parameter)) followUse(use, frame, trail);
}

void Flow::followThis(const Trail &trail) {
  for (Position use : index.thisUsesIn(frame)) {
    // A pointer to an unmanaged object does not keep it, or its closure, alive.
    if (program.types.isManaged(index.get(use)->getType()))
      followUse(use, frame, trail);
    else if (index.parentAs<MemberExpr>(index.withWrappers(use)) || index.parentAs<UnaryOperator>(use))
      follow(use, trail);
  }
}

void Flow::followVariable(const Place &place, Position site, Trail trail) {
  trail.path.insert(trail.path.begin(), place.fields.begin(), place.fields.end());
  auto [reads, isNew] = escapes.reads.try_emplace(place.root);
  if (isNew) {
    llvm::copy_if(index.usesOf(place.root), std::back_inserter(reads->second),
                  [&](Position use) { return isRead(index, use); });
    if (const auto *whole = dyn_cast<DecompositionDecl>(place.root))
      for (const BindingDecl *part : whole->bindings()) llvm::append_range(reads->second, index.usesOf(part));
    llvm::sort(reads->second);
  }
  const Body &owner = *index.localOf(place.root)->body;
  Position dropped = program.drops.firstAfter(place, site, owner.end);
  // The object may have been handed out before it was given the closure.
  if (isPointerLike(place.root->getType()) && place.isIndirect && dropped >= scopeEnd)
    for (Position use : between(reads->second, 0, site).take_front(mostValues / 8))
      if (program.order.mayReach(use, site) && !index.parentAs<MemberExpr>(index.withWrappers(use)))
        followUse(use, owner, trail);
  unsigned count = 0;
  program.order.forEachAfter(site, reads->second, [&](Position use) {
    bool isGone = dropped != nowhere && index[dropped].end <= use &&
                  (program.order.dominates(dropped, use) || (dropped < scopeEnd && use >= scopeEnd));
    if (!isGone) followUse(use, owner, trail);
    return !isGone && ++count < mostValues / 4;
  });
}

void Flow::followUse(Position use, const Body &owner, const Trail &trail) {
  // A lambda's captures are expressions of their own, and a block's are not.
  const Body *inner = index[use].body;
  while (inner != &owner && inner->outer && inner->outer != &owner) inner = inner->outer;
  bool isReference = index.get<DeclRefExpr>(use) && namedBy(index.get(use))->getType()->isReferenceType();
  if (inner != &owner && index.get<BlockExpr>(inner->closure) && !(isReference && trail.cargo == Cargo::Object))
    capture(inner->closure, use, program.types.ownershipOf(index.get(use)), trail);
  follow(use, trail);
}

void Flow::escape(Escape::Kind kind, Position site, const Trail &trail, const Place &place) {
  const Drops &drops = program.drops;
  if (found.size() == mostEscapes) return;
  if (kind == Escape::Stored && homes.size() < mostEscapes) homes.push_back({kind, site, place, trail});
  if (kind == Escape::Used) {
    if (isSummary ? llvm::is_contained(llvm::map_range(found, std::mem_fn(&Escape::kind)), kind) : site < scopeEnd)
      return;
  } else if (kind == Escape::Pooled) {
    if (Position pool = index.poolAround(site); pool != nowhere && index.contains(scope, pool)) return;
  } else if (kind != Escape::Returned && drops.waitsAfter(site, scopeEnd)) {
    return;
  }
  if (kind == Escape::Stored && (drops.firstAfter(place, site, scopeEnd) != nowhere || drops.isDeferred(place, site)))
    return;
  if (!endsWithFrame(kind, place) || trail.cargo == Cargo::Object) found.push_back({kind, site, place, trail});
}

bool Flow::endsWithFrame(Escape::Kind kind, const Place &place) const {
  const auto *function = dyn_cast<FunctionDecl>(frame.decl);
  if (!function || !between(index.calls, scopeEnd, frame.end).empty()) return false;
  if (function->isMain()) return kind == Escape::Stored || kind == Escape::Posted;
  return kind == Escape::Stored && place.kind == Place::This && isKnownAs(function, Known::TestBody);
}

} // namespace arc::rewriter::checks
