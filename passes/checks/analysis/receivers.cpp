#include "checks/analysis/receivers.h"

using namespace clang;

namespace arc::rewriter::checks {
namespace {

const Expr *valueOf(const Program &program, const Captured &capture) {
  return capture.init() ? capture.init() : program.places.onlyValueOf(capture.variable);
}

bool isThis(const Program &program, const Expr *value) {
  return value && program.places.of(value) == Place{Place::This, nullptr, {}};
}

bool refersIntoThis(const Program &program, const Captured &capture) {
  const Expr *value = valueOf(program, capture);
  if (!value) return false;
  const auto *address = dyn_cast<UnaryOperator>(bare(value));
  if (address && address->getOpcode() == UO_AddrOf && !program.types.isManaged(capture.type()))
    value = address->getSubExpr();
  else if (capture.kind != Captured::Reference || !capture.variable->getType()->isReferenceType())
    return isThis(program, value) && capture.type()->isPointerType() &&
           program.types.ownershipOf(capture.variable) != Ownership::Weak;
  const auto *member = dyn_cast<MemberExpr>(bare(value));
  return isThis(program, value) ||
         (member && isThis(program, member->getBase()) && !member->getMemberDecl()->getType()->isReferenceType());
}

} // namespace

const Captured *borrowedThisOf(const Program &program, Position closure) {
  const Index &index = program.index;
  const Expr *literal = index.get(closure);
  const Body &body = *index.bodyOfClosure(literal);
  for (const Captured &capture : index.capturesOf(literal)) {
    bool isBorrowed = capture.variable ? refersIntoThis(program, capture)
                                       : (isa<BlockExpr>(literal) || capture.kind == Captured::Reference) &&
                                             !index.thisUsesIn(body).empty();
    if (isBorrowed) return &capture;
  }
  return nullptr;
}

bool guardsThis(const Program &program, const Expr *closure) {
  return llvm::any_of(program.index.capturesOf(closure), [&](const Captured &capture) {
    if (!capture.variable) {
      const Body &body = *program.index.bodyOfClosure(closure);
      return isa<BlockExpr>(closure) && program.types.isManagedClass(classOf(body));
    }
    if (capture.kind == Captured::Reference) return false;
    QualType type = capture.type();
    if (!program.types.isManaged(type)) return isKnownAs(type, Known::TellsOfLife);
    Ownership ownership = program.types.ownershipOf(capture.variable);
    return ownership != Ownership::Unretained && isThis(program, valueOf(program, capture));
  });
}

bool holdsThisAt(const Program &program, Position position) {
  const Index &index = program.index;
  return llvm::any_of(between(index.thisUsesIn(*index[position].body), 0, position), [&](Position use) {
    std::optional<Transfer> copy = transferOf(index, outermostValue(index, use));
    const Local *local = copy && copy->kind != Transfer::Pass ? index.localOf(copy->target) : nullptr;
    return local && program.ownershipOf(*copy) == Ownership::Strong && index.contains(index.scopeOf(*local), position);
  });
}

} // namespace arc::rewriter::checks
