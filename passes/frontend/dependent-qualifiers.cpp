#include "frontend/dependent-qualifiers.h"

#include <clang/AST/RecursiveASTVisitor.h>
#include <clang/Sema/Scope.h>
#include <clang/Sema/Sema.h>

using namespace clang;

namespace arc::rewriter {
namespace {

using QualifiersByToken = llvm::DenseMap<SourceLocation, Qualifiers::GC>;

// NOLINTBEGIN(readability-identifier-naming): RecursiveASTVisitor finds its hooks by name.
class QualifierRestorer : public RecursiveASTVisitor<QualifierRestorer> {
public:
  QualifierRestorer(ASTContext &ast, const QualifiersByToken &before, const QualifiersByToken &after)
      : ast(ast), before(before), after(after) {}

  bool TraverseTemplateArgumentLoc(const TemplateArgumentLoc &argument) {
    if (argument.getArgument().getKind() == TemplateArgument::Type) qualify(argument.getTypeSourceInfo());
    return RecursiveASTVisitor::TraverseTemplateArgumentLoc(argument);
  }

  bool VisitTypedefNameDecl(TypedefNameDecl *alias) {
    qualify(alias->getTypeSourceInfo());
    return true;
  }

  /// A parameter's type is also part of its function's, so its annotation has to do.
  bool VisitDeclaratorDecl(DeclaratorDecl *decl) {
    if (isa<FieldDecl, VarDecl>(decl) && !isa<ParmVarDecl>(decl) && qualify(decl->getTypeSourceInfo()))
      decl->setType(decl->getTypeSourceInfo()->getType());
    return true;
  }

private:
  bool qualify(TypeSourceInfo *written) {
    QualType type = written ? written->getType() : QualType();
    if (type.isNull() || !isa<TemplateTypeParmType, DependentNameType, DecltypeType>(type.getCanonicalType()))
      return false;
    SourceRange range = written->getTypeLoc().getSourceRange();
    Qualifiers::GC qualifier = std::max(before.lookup(range.getBegin()), after.lookup(range.getEnd()));
    if (qualifier == Qualifiers::GCNone) return false;
    // A qualifier takes no room among a type's locations.
    written->overrideType(ast.getObjCGCQualType(type, qualifier));
    return true;
  }

  ASTContext &ast;
  const QualifiersByToken &before, &after;
};
// NOLINTEND(readability-identifier-naming)

} // namespace

void DependentQualifiers::seeInAttribute(const clang::Token &token) {
  depth += token.is(tok::l_paren) - token.is(tok::r_paren);
  isInAttribute = depth > 0;
  if (!token.is(tok::identifier)) return;
  StringRef word = token.getIdentifierInfo()->getName();
  if (isInOwnership) after[previous] = qualifier = word == "weak" ? Qualifiers::Weak : Qualifiers::Strong;
  isInOwnership = word == "objc_gc";
}

void DependentQualifiers::see(const clang::Token &token) {
  if (isInAttribute) return seeInAttribute(token);
  isInAttribute = token.is(tok::kw___attribute);
  if (isInAttribute || token.isOneOf(tok::kw_const, tok::kw_volatile)) return;
  previous = token.getLocation();
  if (qualifier != Qualifiers::GCNone)
    before[previous] = std::exchange(qualifier, Qualifiers::GCNone);
  else if (!after.empty() && compiler.hasSema())
    restore();
}

void DependentQualifiers::restore() {
  Sema &sema = compiler.getSema();
  DeclContext *context = sema.CurContext;
  if (!context->getRedeclContext()->isFileContext() || !sema.getCurScope() ||
      sema.getCurScope()->getTemplateParamParent())
    return;
  QualifierRestorer restorer(sema.getASTContext(), before, after);
  Decl *&last = searched[context];
  Decl *next = last ? last->getNextDeclInContext() : *context->noload_decls_begin();
  for (; next; last = next, next = next->getNextDeclInContext())
    if (!isa<NamespaceDecl, LinkageSpecDecl>(next) && !sema.getSourceManager().isInSystemHeader(next->getLocation()))
      restorer.TraverseDecl(next);
  before.clear();
  after.clear();
}

} // namespace arc::rewriter
