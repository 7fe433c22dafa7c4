#include "semantics/allocation.h"

using namespace clang;

namespace arc::rewriter {
namespace {

bool hasAllocationFunctions(const CXXRecordDecl *record) {
  auto inBase = [](const CXXBaseSpecifier &base) {
    return hasAllocationFunctions(base.getType()->getAsCXXRecordDecl());
  };
  return declaresOperator(record, OO_New) || declaresOperator(record, OO_Delete) ||
         llvm::any_of(record->bases(), inBase);
}

/// As in `new (__FILE__, __LINE__) Node`. An operator of the class would hide it.
bool hasGlobalPlacementForm(ASTContext &ast) {
  auto found = ast.getTranslationUnitDecl()->lookup(ast.DeclarationNames.getCXXOperatorName(OO_New));
  return llvm::any_of(found, [](const NamedDecl *each) {
    const auto *function = dyn_cast<FunctionDecl>(each);
    return !function ||
           !(function->isReplaceableGlobalAllocationFunction() || function->isReservedGlobalPlacementOperator());
  });
}

} // namespace

bool declaresOperator(const CXXRecordDecl *record, OverloadedOperatorKind kind) {
  return !record->lookup(record->getASTContext().DeclarationNames.getCXXOperatorName(kind)).empty();
}

bool objectMayAllocate(const Unit &unit) {
  if (hasGlobalPlacementForm(unit.ast)) return false;
  auto isInTheWay = [&](const CXXBaseSpecifier &base) {
    const CXXRecordDecl *record = base.getType()->getAsCXXRecordDecl();
    return unit.types.isManagedClass(record) ? base.getAccessSpecifier() != AS_public : hasAllocationFunctions(record);
  };
  // A library's template may derive from a managed class too. Looking into classes can load more types.
  for (size_t index = 0; index < unit.ast.getTypes().size(); ++index) {
    const auto *type = dyn_cast<RecordType>(unit.ast.getTypes()[index]);
    const CXXRecordDecl *record = type && !type->isDependentType() ? type->getAsCXXRecordDecl() : nullptr;
    if (record && record->isCompleteDefinition() && record->getNumBases() && unit.types.isManagedClass(record) &&
        llvm::any_of(record->bases(), isInTheWay))
      return false;
  }
  return true;
}

} // namespace arc::rewriter
