// arc-raw-memory: a struct with owning members lives in memory where no constructor or destructor runs.
#include "checks/program.h"

#include <llvm/ADT/SetVector.h>

using namespace clang;

namespace arc::rewriter::checks {
namespace {

using Records = llvm::SetVector<const CXXRecordDecl *>;

/// Those that a profile counts like another type, and those that a function from a library's macro finds in one.
Records recordsInLibraryMemory(const Program &program) {
  Records records;
  program.forEachDeclared<CXXRecordDecl>([&](const CXXRecordDecl *record) {
    const Profile *profile = program.types.profileOf(record);
    if (profile && !profile->usesMethods) records.insert(record->getDefinition());
  });
  program.forEach<ExplicitCastExpr>([&](const ExplicitCastExpr *cast, Position) {
    const auto *call = dyn_cast<CallExpr>(cast->getSubExpr()->IgnoreParenImpCasts());
    const CXXRecordDecl *record = cast->getType()->getPointeeCXXRecordDecl();
    if (record && call && call->getDirectCallee() && call->getType()->isVoidPointerType() &&
        program.types.isFromLibraryMacro(call->getDirectCallee()))
      records.insert(record->getDefinition());
  });
  return records;
}

bool isEndedByHand(const CXXRecordDecl *record) {
  return record->getDestructor() && record->getDestructor()->isReferenced();
}

/// An allocating macro may hide its call in a statement expression.
bool allocates(const Stmt *statement) {
  if (const auto *call = dyn_cast_or_null<CallExpr>(statement))
    return call->getDirectCallee() && call->getDirectCallee()->hasAttr<AllocSizeAttr>();
  return statement && llvm::any_of(statement->children(), allocates);
}

void checkRawAllocations(const Program &program) {
  program.forEach<ExplicitCastExpr>([&](const ExplicitCastExpr *cast, Position position) {
    const CXXRecordDecl *record = cast->getType()->getPointeeCXXRecordDecl();
    if (record && record->hasDefinition() && program.types.isDialect(record) &&
        cast->getSubExpr()->getType()->isVoidPointerType() && allocates(cast->getSubExpr()) &&
        program.types.holdsSlots(cast->getType()->getPointeeType()) && !isEndedByHand(record))
      program.report(Problem::RawMemory, position,
                     quoted(record) + " has members that own objects, which this memory would neither start nor end; "
                                      "use 'new' and 'delete'");
  });
}

} // namespace

void checkUndestroyedMember(const Program &program) {
  checkRawAllocations(program);
  Records records = recordsInLibraryMemory(program);
  if (records.empty()) return;
  llvm::DenseSet<const ValueDecl *> cleared;
  program.forEach<BinaryOperator>([&](const BinaryOperator *store, Position) {
    if (store->getOpcode() == BO_Assign && isNull(store->getRHS())) cleared.insert(namedBy(bare(store->getLHS())));
  });
  for (const CXXRecordDecl *record : records) {
    if (!record || !program.sources.isInMainFile(record->getLocation()) || isEndedByHand(record)) continue;
    for (const FieldDecl *member : record->fields()) {
      Ownership ownership = program.types.ownershipOf(member);
      if (program.types.isManaged(member->getType()) && !cleared.contains(member) &&
          (ownership == Ownership::Strong || ownership == Ownership::Weak))
        program.report(Problem::RawMemory, member,
                       "the library frees " + quoted(record) + " with no destructor, so " + quoted(member) +
                           " would never end; set it to null when the object is disposed of");
    }
  }
}

} // namespace arc::rewriter::checks
