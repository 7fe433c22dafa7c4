// arc-raw-memory: a library frees a struct as bytes, and the program never clears one of its owning members.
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

} // namespace

void checkUndestroyedMember(const Program &program) {
  Records records = recordsInLibraryMemory(program);
  if (records.empty()) return;
  llvm::DenseSet<const ValueDecl *> cleared;
  program.forEach<BinaryOperator>([&](const BinaryOperator *store, Position) {
    if (store->getOpcode() == BO_Assign && isNull(store->getRHS())) cleared.insert(namedBy(bare(store->getLHS())));
  });
  for (const CXXRecordDecl *record : records) {
    if (!record || !program.sources.isInMainFile(record->getLocation()) ||
        (record->getDestructor() && record->getDestructor()->isReferenced()))
      continue;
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
