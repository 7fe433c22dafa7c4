#include "migration/reading/walk.h"

#include "migration/reading/parts.h"

#include <clang/AST/RecursiveASTVisitor.h>
#include <llvm/Support/SaveAndRestore.h>

using namespace clang;

namespace arc::rewriter::migration {
namespace {

bool isInstance(const Decl *decl) {
  if (const auto *function = dyn_cast<FunctionDecl>(decl)) return function->isTemplateInstantiation();
  if (const auto *record = dyn_cast<CXXRecordDecl>(decl))
    return isTemplateInstantiation(record->getTemplateSpecializationKind());
  const auto *variable = dyn_cast<VarDecl>(decl);
  return variable && isTemplateInstantiation(variable->getTemplateSpecializationKind());
}

void readWrittenTemporary(Reader &reader, const Expr *expr) {
  if (const auto *made = dyn_cast<CXXTemporaryObjectExpr>(expr))
    readTemporary(reader, expr, made->getTypeSourceInfo()->getTypeLoc(), made->getParenOrBraceRange(),
                  {made->getArgs(), made->getNumArgs()});
  if (const auto *made = dyn_cast<CXXUnresolvedConstructExpr>(expr); made && !made->isListInitialization())
    readTemporary(reader, expr, made->getTypeSourceInfo()->getTypeLoc(), {made->getLParenLoc(), made->getRParenLoc()},
                  {made->arg_begin(), made->arg_end()});
  if (const auto *cast = dyn_cast<CXXFunctionalCastExpr>(expr); cast && !cast->isListInitialization())
    readTemporary(reader, expr, cast->getTypeInfoAsWritten()->getTypeLoc(),
                  {cast->getLParenLoc(), cast->getRParenLoc()}, cast->getSubExpr());
}

// NOLINTBEGIN(readability-identifier-naming): Clang calls these by name.
class Walk : public RecursiveASTVisitor<Walk> {
public:
  explicit Walk(Reader &reader) : reader(reader) {}

  static bool shouldVisitTemplateInstantiations() { return true; }

  bool TraverseDecl(Decl *decl) {
    if (!decl ||
        (!isa<NamespaceDecl, LinkageSpecDecl>(decl) && reader.sources.kindOf(decl->getLocation()) == FileKind::System))
      return true;
    llvm::SaveAndRestore inside(reader.isInInstance, reader.isInInstance || isInstance(decl));
    return within(decl, [&] { return RecursiveASTVisitor::TraverseDecl(decl); });
  }

  bool TraverseStmt(Stmt *node) {
    return !node || within(node, [&] { return RecursiveASTVisitor::TraverseStmt(node); });
  }

  bool TraverseConstructorInitializer(CXXCtorInitializer *initializer) {
    return within(initializer, [&] { return RecursiveASTVisitor::TraverseConstructorInitializer(initializer); });
  }

  /// Only the semantic form has the conversions.
  bool TraverseInitListExpr(InitListExpr *list) {
    return TraverseSynOrSemInitListExpr(list->isSemanticForm() ? list : list->getSemanticForm(), nullptr);
  }

  bool VisitLambdaExpr(LambdaExpr *lambda) {
    readCaptures(reader, lambda);
    if (const FunctionTemplateDecl *generic = lambda->getDependentCallOperator())
      for (FunctionDecl *instance : generic->specializations()) TraverseDecl(instance);
    return true;
  }

  bool VisitTypeLoc(TypeLoc type) {
    readType(reader, type);
    return true;
  }

  bool VisitDecl(Decl *decl) {
    if (const auto *record = dyn_cast<CXXRecordDecl>(decl)) readClass(reader, record);
    if (const auto *function = dyn_cast<FunctionDecl>(decl))
      readFunction(reader, function);
    else if (const auto *variable = dyn_cast<DeclaratorDecl>(decl))
      readVariable(reader, variable);
    return true;
  }

  bool VisitExpr(Expr *expr) {
    if (expr->getType().isNull()) return true;
    readHazards(reader, expr);
    readWrittenTemporary(reader, expr);
    if (const auto *construction = dyn_cast<CXXConstructExpr>(expr)) readConstruction(reader, construction);
    if (const auto *call = dyn_cast<CallExpr>(expr)) {
      readMemberCall(reader, call);
      readCall(reader, call);
    }
    if (const auto *cast = dyn_cast<ExplicitCastExpr>(expr); cast && cast->isPRValue())
      reader.unqualified.insert(cast->getTypeInfoAsWritten()->getTypeLoc().getEndLoc());
    return true;
  }

private:
  bool within(Node node, llvm::function_ref<bool()> traverse) {
    reader.path.push_back(node);
    traverse();
    reader.path.pop_back();
    return true;
  }

  Reader &reader;
};
// NOLINTEND(readability-identifier-naming)

} // namespace

Survey surveyUnit(ASTContext &ast, Sources &sources, const MayChange &mayChange) {
  Reader reader(ast, sources, mayChange);
  Walk walk(reader);
  for (Decl *decl : ast.getTranslationUnitDecl()->noload_decls())
    if (!decl->isFromASTFile() && sources.kindOf(decl->getLocation()) != FileKind::System) walk.TraverseDecl(decl);
  return std::move(reader.survey);
}

} // namespace arc::rewriter::migration
