#include "semantics/instance-walk.h"

#include "semantics/instance-facts.h"
#include "semantics/library-conversions.h"

#include <clang/AST/RecursiveASTVisitor.h>
#include <llvm/Support/SaveAndRestore.h>

using namespace clang;

namespace arc::rewriter {
namespace {

// NOLINTBEGIN(readability-identifier-naming): RecursiveASTVisitor finds its hooks by name.
class InstanceWalk : public RecursiveASTVisitor<InstanceWalk> {
public:
  InstanceWalk(const Unit &unit, Instantiations &found)
      : types(unit.types), facts(unit, found), conversions(types), found(found) {}

  static bool shouldVisitImplicitCode() { return true; }
  /// Only written types have tokens.
  static bool TraverseType(QualType) { return true; }

  bool TraverseDecl(Decl *decl) {
    if (!decl || !visited.insert(decl).second) return true;
    if (auto *functions = dyn_cast<FunctionTemplateDecl>(decl)) return traverseInstances(functions);
    if (auto *classes = dyn_cast<ClassTemplateDecl>(decl)) return traverseInstances(classes);
    if (auto *variables = dyn_cast<VarTemplateDecl>(decl)) return traverseInstances(variables);
    // Its template may be a library's.
    if (auto *partial = dyn_cast<ClassTemplatePartialSpecializationDecl>(decl))
      return TraverseDecl(partial->getSpecializedTemplate());
    if (auto *partial = dyn_cast<VarTemplatePartialSpecializationDecl>(decl))
      return TraverseDecl(partial->getSpecializedTemplate());
    // What a generic lambda captures is known before it is instantiated.
    const auto *captured = dyn_cast<VarDecl>(decl);
    if (decl->isTemplated() && !(captured && (isa<ParmVarDecl>(decl) || captured->isInitCapture()))) return true;
    llvm::SaveAndRestore inside(isInInstance, isInInstance || isInstance(decl));
    if (auto *record = dyn_cast<CXXRecordDecl>(decl); record && isInstance(record)) return traverseClass(record);
    if (auto *variable = dyn_cast<VarTemplateSpecializationDecl>(decl)) return TraverseVarDecl(variable);
    if (auto *function = dyn_cast<FunctionDecl>(decl); function && isInInstance)
      TraverseDecl(function->getDefinition());
    if (auto *variable = dyn_cast<VarDecl>(decl); variable && isInInstance && variable->isStaticDataMember())
      TraverseDecl(variable->getDefinition());
    return RecursiveASTVisitor::TraverseDecl(decl);
  }

  /// Nested lists would otherwise be visited in both their forms, at each level.
  bool TraverseInitListExpr(InitListExpr *list, DataRecursionQueue *queue = nullptr) {
    return TraverseSynOrSemInitListExpr(list->isSemanticForm() ? list : list->getSemanticForm(), queue);
  }

  bool VisitExpr(Expr *expr) {
    if (isInInstance) facts.noteExpression(expr);
    conversions.noteUse(expr);
    return true;
  }

  bool VisitCallExpr(CallExpr *call) {
    callee = call->getCallee()->IgnoreParenImpCasts();
    return true;
  }

  bool VisitDeclRefExpr(DeclRefExpr *name) {
    if (const auto *function = dyn_cast<FunctionDecl>(name->getDecl()); function && name != callee)
      facts.noteNamed(function);
    return true;
  }

  bool VisitCXXTemporaryObjectExpr(CXXTemporaryObjectExpr *construction) {
    facts.noteDeduction(construction->getType(), construction, isInInstance);
    return true;
  }

  bool VisitCXXFunctionalCastExpr(CXXFunctionalCastExpr *cast) {
    facts.noteDeduction(cast->getType(), cast->getSubExpr(), isInInstance);
    return true;
  }

  bool VisitCXXForRangeStmt(CXXForRangeStmt *loop) {
    if (isInInstance) facts.noteLoop(loop);
    return true;
  }

  bool VisitTypeLoc(TypeLoc type) {
    if (isInInstance) facts.noteType(type);
    return true;
  }

  /// The visitor skips the level that has the qualifiers, and ownership is one of them.
  bool TraverseQualifiedTypeLoc(QualifiedTypeLoc type) {
    return VisitTypeLoc(type) && TraverseTypeLoc(type.getUnqualifiedLoc());
  }

  bool VisitBlockDecl(BlockDecl *block) {
    if (isInInstance) found.addInstance(block);
    return true;
  }

  bool VisitTypedefNameDecl(TypedefNameDecl *alias) {
    if (isInInstance) facts.noteAlias(alias);
    return true;
  }

  bool VisitValueDecl(ValueDecl *decl) {
    if (const auto *variable = dyn_cast<VarDecl>(decl))
      facts.noteDeduction(variable->getType(), variable->getInit(), isInInstance);
    if (const auto *constructor = dyn_cast<CXXConstructorDecl>(decl)) conversions.noteConstructor(constructor);
    const auto *function = dyn_cast<FunctionDecl>(decl);
    if (function && (isInInstance || function->getPrimaryTemplate()))
      facts.noteFunction(function);
    else if (isInInstance)
      facts.noteVariable(decl);
    return true;
  }

  const Types &types;
  InstanceFacts facts;
  LibraryConversions conversions;

private:
  static bool isInstance(const Decl *decl) {
    if (const auto *function = dyn_cast<FunctionDecl>(decl)) return function->isTemplateInstantiation();
    if (const auto *record = dyn_cast<CXXRecordDecl>(decl))
      return isTemplateInstantiation(record->getTemplateSpecializationKind());
    const auto *variable = dyn_cast<VarDecl>(decl);
    return variable && isTemplateInstantiation(variable->getTemplateSpecializationKind());
  }

  bool traverseClass(CXXRecordDecl *record) {
    if (!(record = record->getDefinition())) return true;
    facts.noteClass(record);
    for (const CXXBaseSpecifier &base : record->bases()) TraverseCXXBaseSpecifier(base);
    for (Decl *member : record->decls()) TraverseDecl(member);
    return true;
  }

  template <class Owner> bool traverseInstances(Owner *owner) {
    if (!owners.insert(owner->getCanonicalDecl()).second) return true;
    for (auto *instance : owner->specializations()) {
      if constexpr (std::is_same_v<Owner, FunctionTemplateDecl>) {
        // A candidate that was never chosen is no instance.
        if (!instance->isReferenced() && !instance->isDefined() &&
            instance->getTemplateSpecializationKind() <= TSK_ImplicitInstantiation)
          continue;
        facts.noteArguments(owner->getTemplateParameters(), instance->getTemplateSpecializationArgs()->asArray());
      } else {
        facts.noteArguments(owner->getTemplateParameters(), instance->getTemplateArgs().asArray());
        if (const auto *pattern = instance->getTemplateInstantiationPattern(); !pattern || !types.isDialect(pattern))
          continue;
      }
      TraverseDecl(instance);
    }
    return true;
  }

  Instantiations &found;
  llvm::DenseSet<const Decl *> visited, owners;
  const Expr *callee = nullptr;
  bool isInInstance = false;
};
// NOLINTEND(readability-identifier-naming)

} // namespace

void walkInstances(const Unit &unit, Instantiations &found) {
  InstanceWalk walk(unit, found);
  for (const Decl *decl : unit.userDeclarations()) walk.TraverseDecl(const_cast<Decl *>(decl));
  for (const CXXConstructorDecl *constructor : walk.conversions.find())
    found.add(constructor->getCanonicalDecl()->getLocation(), Aspect::Declaration, Facts{Fact::TakesSlots});
  // Asking about a type can make others.
  for (size_t index = 0; index < unit.ast.getTypes().size(); ++index)
    walk.facts.noteSubstitution(unit.ast.getTypes()[index]);
}

} // namespace arc::rewriter
