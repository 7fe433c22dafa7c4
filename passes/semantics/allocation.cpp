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
  bool may = true;
  unit.forEachManagedClass([&](const CXXRecordDecl *record) { may &= llvm::none_of(record->bases(), isInTheWay); });
  return may;
}

} // namespace arc::rewriter
