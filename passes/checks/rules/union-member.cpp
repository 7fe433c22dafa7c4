// arc-union-member: nothing says which member of a union is alive, so none can be released.
#include "checks/program.h"

using namespace clang;

namespace arc::rewriter::checks {
namespace {

/// A class with a destructor of its own, or one in a union that has one, is destroyed by the user's code.
bool isDestroyedByHand(const FieldDecl *field) {
  const auto *owner = cast<CXXRecordDecl>(field->getParent());
  while (owner->isAnonymousStructOrUnion() && isa<CXXRecordDecl>(owner->getParent()))
    owner = cast<CXXRecordDecl>(owner->getParent());
  return field->getType().isDestructedType() || (owner->getDestructor() && owner->getDestructor()->isUserProvided());
}

bool isInUnion(const FieldDecl *field) {
  const RecordDecl *owner = field->getParent();
  while (!owner->isUnion() && owner->isAnonymousStructOrUnion() && isa<RecordDecl>(owner->getParent()))
    owner = cast<RecordDecl>(owner->getParent());
  return owner->isUnion();
}

} // namespace

void checkUnionMember(const Program &program) {
  program.forEachDeclared<FieldDecl>([&](const FieldDecl *field) {
    if (!isInUnion(field)) return;
    QualType element = program.unit.ast.getBaseElementType(field->getType());
    bool owns = program.types.isManaged(element) ? program.types.ownershipOf(field) != Ownership::Unretained
                                                 : program.types.holdsSlots(element);
    if (owns && !isDestroyedByHand(field))
      program.report(Problem::UnionMember, field,
                     "the union member " + quoted(field) +
                         " would have to be released, but a union does not know which member it holds; use "
                         "std::variant or __unsafe_unretained, or write a destructor that destroys it");
  });
}

} // namespace arc::rewriter::checks
