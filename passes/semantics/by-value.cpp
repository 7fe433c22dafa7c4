#include "semantics/by-value.h"

#include "semantics/library.h"

#include <clang/AST/RecursiveASTVisitor.h>

using namespace clang;

namespace arc::rewriter {

/// A library's code is not walked. One that is given the class itself, and not a pointer, is taken to hold its objects.
class ByValueFinder : public RecursiveASTVisitor<ByValueFinder> {
public:
  explicit ByValueFinder(ByValueClasses &found) : types(found.unit.types), classes(found.classes) {}

  static bool shouldVisitTemplateInstantiations() { return true; }

  bool VisitValueDecl(const ValueDecl *decl) {
    if (isa<VarDecl, FieldDecl>(decl)) note(decl->getType());
    return true;
  }

  bool VisitCXXNewExpr(const CXXNewExpr *creation) {
    if (types.isManaged(creation->getType())) onHeap.insert(creation->getConstructExpr());
    return true;
  }

  bool VisitCallExpr(const CallExpr *call) {
    if (call->isPRValue()) note(call->getType());
    noteCall(call->getDirectCallee(), {call->getArgs(), call->getNumArgs()});
    return true;
  }

  bool VisitCXXConstructExpr(const CXXConstructExpr *construction) {
    if (construction->getConstructionKind() == CXXConstructionKind::Complete && !onHeap.contains(construction))
      note(construction->getType());
    noteCall(construction->getConstructor(), {construction->getArgs(), construction->getNumArgs()});
    return true;
  }

private:
  void noteCall(const FunctionDecl *callee, ArrayRef<const Expr *> arguments) {
    if (!callee || !types.isLibraryTemplate(callee)) return;
    if (arguments.size() == 1 && isKnownAs(callee, Known::TakesToDelete))
      note(arguments.front()->IgnoreParenImpCasts()->getType()->getPointeeType());
    // As in `any.emplace<Node>()`.
    const TemplateArgumentList *given = callee->getTemplateSpecializationArgs();
    if (given && given->size() > 0 && given->get(0).getKind() == TemplateArgument::Type &&
        !isKnownAs(callee, Known::Runtime) &&
        (isKnownAs(callee, Known::Inserts) || isKnownAs(callee, Known::WrapsArguments)))
      note(given->get(0).getAsType());
  }

  void note(QualType type) {
    const CXXRecordDecl *record = type.isNull() ? nullptr : type->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
    if (!record || !seen.insert(record).second) return;
    if (types.isObjectClass(record)) {
      classes.insert(record->getCanonicalDecl());
      if (const CXXRecordDecl *pattern = record->getTemplateInstantiationPattern())
        classes.insert(pattern->getCanonicalDecl());
      if (record->hasDefinition())
        for (const CXXBaseSpecifier &base : record->bases()) note(base.getType());
    } else if (!types.isDialect(record) && !isKnownAs(record, Known::Runtime)) {
      for (QualType argument : typeArguments(QualType(record->getTypeForDecl(), 0))) note(argument);
    }
  }

  const Types &types;
  llvm::DenseSet<const CXXRecordDecl *> &classes;
  llvm::DenseSet<const CXXRecordDecl *> seen;
  llvm::DenseSet<const CXXConstructExpr *> onHeap;
};

bool ByValueClasses::contains(const CXXRecordDecl *record) {
  if (!std::exchange(isWalked, true)) {
    ByValueFinder finder(*this);
    for (const Decl *decl : unit.userDeclarations()) finder.TraverseDecl(const_cast<Decl *>(decl));
  }
  return classes.contains(record->getCanonicalDecl());
}

} // namespace arc::rewriter
