#include "lowering/member-names.h"

#include "spelling/declarations.h"

#include <clang/AST/Mangle.h>
#include <clang/AST/RecordLayout.h>

using namespace clang;

namespace arc::rewriter {
namespace {

class MemberLister {
public:
  explicit MemberLister(const Unit &unit) : unit(unit), ast(unit.ast), mangler(ast.createMangleContext()) {}

  void addClass(const CXXRecordDecl *record) {
    type.clear();
    llvm::raw_string_ostream out(type);
    mangler->mangleCXXRTTIName(ast.getRecordType(record), out);
    type.erase(0, StringRef("_ZTS").size());
    addWhole(record, CharUnits::Zero(), "");
  }

  std::vector<spell::MemberPlace> members;

private:
  void addWhole(const CXXRecordDecl *record, CharUnits offset, const std::string &prefix) {
    addParts(record, offset, prefix);
    for (const CXXBaseSpecifier &base : record->vbases()) {
      const CXXRecordDecl *shared = base.getType()->getAsCXXRecordDecl();
      addParts(shared, offset + ast.getASTRecordLayout(record).getVBaseClassOffset(shared), prefix);
    }
  }

  void addParts(const CXXRecordDecl *record, CharUnits offset, const std::string &prefix) {
    if (unit.sources.kindOf(record->getLocation()) == FileKind::System) return;
    const ASTRecordLayout &layout = ast.getASTRecordLayout(record);
    for (const CXXBaseSpecifier &base : record->bases())
      if (const CXXRecordDecl *part = base.getType()->getAsCXXRecordDecl(); !base.isVirtual())
        addParts(part, offset + layout.getBaseClassOffset(part), prefix);
    for (const FieldDecl *field : record->fields()) {
      CharUnits start =
          offset + ast.toCharUnitsFromBits(static_cast<int64_t>(layout.getFieldOffset(field->getFieldIndex())));
      const CXXRecordDecl *inner = field->getType()->getAsCXXRecordDecl();
      std::string name = prefix + field->getNameAsString();
      if (inner && unit.types.isDialect(inner) && !inner->isLambda() && !inner->isUnion())
        addWhole(inner, start, field->getIdentifier() ? name + "." : prefix);
      else if (field->getIdentifier() && !ast.getBaseElementType(field->getType())->isArithmeticType() &&
               !field->getType()->isReferenceType() && !field->getType()->isIncompleteType() && !field->isBitField())
        members.push_back({type, start.getQuantity(), ast.getTypeSizeInChars(field->getType()).getQuantity(), name});
    }
  }

  const Unit &unit;
  ASTContext &ast;
  std::unique_ptr<MangleContext> mangler;
  std::string type;
};

} // namespace

std::string memberNamesOf(const Unit &unit) {
  if (!unit.sources.hasNamedMacro("ARC_CHECKED", unit.ast) || unit.isHeader()) return {};
  MemberLister lister(unit);
  unit.forEachManagedClass([&](const CXXRecordDecl *record) {
    if (!unit.types.isUnwieldy(unit.ast.getRecordType(record))) lister.addClass(record);
  });
  return spell::memberNames(lister.members);
}

} // namespace arc::rewriter
