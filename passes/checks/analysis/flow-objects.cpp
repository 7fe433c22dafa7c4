// What is different for an object that lives by value: it is harmless everywhere but in an owner.
#include "checks/analysis/flow.h"

using namespace clang;

namespace arc::rewriter::checks {

bool Flow::passesObjectOn(Position position, const Trail &trail) const {
  const Expr *value = index.get(position), *parent = index.get(index[position].parent);
  if (isa_and_nonnull<LambdaExpr>(parent))
    return value->isPRValue() && (index[position].initialises || !isa<CXXThisExpr>(value));
  if (!trail.path.empty()) return true;
  const Types &types = program.types;
  bool isPointer = types.isManaged(value->getType());
  if (!isPointer && !types.isManagedClass(value->getType()->getAsCXXRecordDecl())) return true;
  if (isa_and_nonnull<CastExpr>(parent))
    return types.isManaged(parent->getType()) || types.isManagedClass(parent->getType()->getAsCXXRecordDecl());
  if (invocationOn(index, position).first || passesThrough(index, position)) return true;
  if (isa_and_nonnull<MemberExpr>(parent)) return false;
  std::optional<Transfer> transfer = isPointer ? std::nullopt : transferOf(index, position);
  if (!transfer) return true;
  // The object itself goes on only by reference, and a library that is given it makes a copy.
  return !transfer->type.isNull() && transfer->type->isReferenceType() &&
         (transfer->kind != Transfer::Pass || index.bodyOf(invocationOf(index[transfer->site].stmt).function));
}

bool Flow::ownsObject(const Transfer &transfer) const {
  if (transfer.type->isReferenceType()) return isSummary; // The caller follows the result.
  if (!program.types.isManaged(transfer.type)) return keepsAlive(transfer.type, program.types);
  return index[transfer.site].body->kind == FileKind::Dialect &&
         (transfer.kind == Transfer::Return || program.ownershipOf(transfer) == Ownership::Strong);
}

bool Flow::libraryOwnsObject(QualType holder, Position value) const {
  // Otherwise the pointer goes to a constructor that is out of sight, as with `emplace_back`.
  bool isStoredAsItIs = !index.get(value)->getType()->isPointerType() || program.types.mentionsManaged(holder) ||
                        !isKnownAs(holder, Known::HoldsOnlyArguments);
  return isStoredAsItIs && keepsAlive(holder, program.types);
}

bool Flow::outlivesObject(const Place &place, Position site) const {
  Position declaration = index.localOf(place.root)->declaration;
  bool isReference = place.root->getType()->isReferenceType() && place.fields.empty();
  if (birth == nowhere || isReference || (declaration != nowhere && declaration >= birth)) return false;
  for (Place holder = place;; holder.fields.pop_back()) {
    if (program.drops.firstAfter(holder, site, scopeEnd) != nowhere) return false;
    if (holder.fields.empty()) return true;
  }
}

} // namespace arc::rewriter::checks
