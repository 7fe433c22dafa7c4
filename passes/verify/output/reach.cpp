#include "verify/output/reach.h"

#include "semantics/library-table.h"

#include <clang/AST/ASTLambda.h>

#include <deque>

using namespace clang;

namespace arc::rewriter {
namespace {

bool isWalkedWithItsLambda(const Decl *decl) {
  if (const auto *record = dyn_cast<CXXRecordDecl>(decl)) return record->isLambda();
  return isLambdaCallOperator(dyn_cast<DeclContext>(decl)) &&
         !isGenericLambdaCallOperatorSpecialization(cast<CXXMethodDecl>(decl));
}

class ReachableCode {
public:
  ReachableCode(const ASTContext &ast, Identities &identities, llvm::ArrayRef<CodeObserver *> observers)
      : ast(ast), identities(identities), observers(observers) {}

  void run(const TranslationUnitDecl *unit) {
    for (const Decl *decl : unit->noload_decls())
      if (!decl->isFromASTFile() && identities.origins.kindOf(decl->getLocation()) != FileKind::System) find(decl);
    for (; !pending.empty(); pending.pop_front()) walkDefinition(pending.front().first, pending.front().second);
  }

private:
  /// Finds what is there whether or not it is used.
  void find(const Decl *decl) {
    if (const auto *befriended = dyn_cast<FriendDecl>(decl)) {
      if (befriended->getFriendDecl()) find(befriended->getFriendDecl());
    } else if (const auto *classes = dyn_cast<ClassTemplateDecl>(decl)) {
      if (classes->isCanonicalDecl()) llvm::for_each(classes->specializations(), [&](auto *each) { find(each); });
    } else if (const auto *functions = dyn_cast<FunctionTemplateDecl>(decl)) {
      if (functions->isCanonicalDecl()) llvm::for_each(functions->specializations(), [&](auto *each) { find(each); });
    } else if (isa<NamespaceDecl, LinkageSpecDecl, ExportDecl>(decl)) {
      for (const Decl *member : cast<DeclContext>(decl)->noload_decls()) find(member);
    } else if (decl->isTemplated() || identities.authorOf(decl) != Author::User) {
      return;
    } else if (const auto *record = dyn_cast<CXXRecordDecl>(decl)) {
      if (record->isThisDeclarationADefinition() && !record->isLambda()) need(record, {}, {});
    } else if (const auto *function = dyn_cast<FunctionDecl>(decl)) {
      if (function->getTemplateSpecializationKind() != TSK_ImplicitInstantiation) need(function, {}, {});
    } else if (const auto *variable = dyn_cast<VarDecl>(decl)) {
      if (variable->getTemplateSpecializationKind() != TSK_ImplicitInstantiation) need(variable, {}, {});
    }
  }

  /// A library's smart pointer is given the class, and forms a pointer to it that is not meant to own.
  bool isSmartPointerToObject(const Decl *decl) const {
    const auto *owner = dyn_cast<ClassTemplateSpecializationDecl>(decl->getDeclContext());
    return owner && owner->isInStdNamespace() && owner->getName().ends_with("_ptr") &&
           owner->getTemplateArgs()[0].getKind() == TemplateArgument::Type &&
           identities.types.isManagedClass(owner->getTemplateArgs()[0].getAsType()->getAsCXXRecordDecl());
  }

  void need(const Decl *decl, const CodeScope &from, SourceLocation use) {
    if (!decl || decl->isTemplated() || isWalkedWithItsLambda(decl)) return;
    const auto *function = dyn_cast<FunctionDecl>(decl);
    if (function && function->getDefinition()) decl = function = function->getDefinition();
    if (const auto *variable = dyn_cast<VarDecl>(decl); variable && variable->getInitializingDeclaration())
      decl = variable->getInitializingDeclaration();
    if (!reached.insert(decl).second) return;

    CodeScope scope{identities.authorOf(decl), 0, function, from.entry, from.entered};
    if (function && function->getDefinition() && !function->isTemplateInstantiation() &&
        identities.origins.kindOf(function->getLocation()) != FileKind::Dialect && scope.author == Author::User)
      return;
    if (scope.author == Author::Manual || !identities.of(decl).mayReachUser || isSmartPointerToObject(decl)) return;
    if (isKnownAs(function, Known::AllocatesIndex)) return;
    const auto *context = dyn_cast<DeclContext>(decl);
    scope.context = (context ? identities.ofContext(context) : identities.of(decl)).key;
    if (from.author == Author::User) {
      scope.entry = identities.origins.of(use);
      scope.entered = function;
    }
    pending.emplace_back(decl, scope);
  }

  void walkDefinition(const Decl *decl, const CodeScope &scope) {
    if (const auto *function = dyn_cast<FunctionDecl>(decl)) return walkFunction(function, scope);
    if (const auto *variable = dyn_cast<VarDecl>(decl)) return walkVariable(variable, scope);
    tell(decl, scope);
    for (const Decl *member : cast<CXXRecordDecl>(decl)->decls()) {
      const auto *field = dyn_cast<FieldDecl>(member);
      const auto *method = dyn_cast<CXXMethodDecl>(member);
      if (field) {
        tell(field, scope);
        walk(field->getInClassInitializer(), scope);
      } else if (method && (method->isVirtual() || isa<CXXDestructorDecl>(method))) {
        need(method, scope, method->getLocation());
      } else if (scope.author == Author::User && !member->isImplicit()) {
        find(member);
      }
    }
  }

  void walkFunction(const FunctionDecl *function, const CodeScope &scope) {
    if (function->doesThisDeclarationHaveABody()) tell(function, scope);
    for (const ParmVarDecl *parameter : function->getMostRecentDecl()->parameters())
      if (parameter->hasDefaultArg() && !parameter->hasUninstantiatedDefaultArg() &&
          !parameter->hasUnparsedDefaultArg())
        walk(parameter->getDefaultArg(), scope);
    if (const auto *constructor = dyn_cast<CXXConstructorDecl>(function)) {
      need(constructor->getParent(), scope, constructor->getLocation());
      for (const CXXCtorInitializer *initializer : constructor->inits()) walk(initializer->getInit(), scope);
    }
    walk(function->getBody(), scope);
  }

  void walkVariable(const VarDecl *variable, const CodeScope &scope) {
    tell(variable, scope);
    walk(variable->getInit(), scope);
    if (const auto *decomposed = dyn_cast<DecompositionDecl>(variable))
      for (const BindingDecl *binding : decomposed->bindings())
        if (binding->getHoldingVar()) walk(binding->getHoldingVar()->getInit(), scope);
  }

  void walkLambda(const LambdaExpr *lambda, const CodeScope &scope) {
    for (const Expr *capture : lambda->capture_inits()) walk(capture, scope);
    if (lambda->isGenericLambda()) return;
    const FunctionDecl *body = lambda->getCallOperator();
    walkFunction(body, {scope.author, scope.context, body, scope.entry, scope.entered});
  }

  /// A generic lambda that is converted to a function pointer is called by a function that has no body.
  void needConverted(const FunctionDecl *function, const CodeScope &scope, SourceLocation use) {
    const auto *conversion = dyn_cast<CXXConversionDecl>(function);
    if (!conversion || !conversion->getParent()->isGenericLambda()) return;
    void *position = nullptr;
    need(conversion->getParent()->getDependentLambdaCallOperator()->findSpecialization(
             conversion->getTemplateSpecializationArgs()->asArray(), position),
         scope, use);
  }

  void follow(const Expr *expr, const CodeScope &scope) {
    const Decl *used = functionCalledBy(expr);
    if (const auto *name = dyn_cast<DeclRefExpr>(expr)) used = name->getDecl();
    if (const auto *member = dyn_cast<MemberExpr>(expr)) used = member->getMemberDecl();
    if (const auto *inherited = dyn_cast<CXXInheritedCtorInitExpr>(expr)) used = inherited->getConstructor();
    if (const auto *variable = dyn_cast_or_null<VarDecl>(used); variable && variable->isFileVarDecl())
      need(variable, scope, anchorOf(expr));
    if (const auto *function = dyn_cast_or_null<FunctionDecl>(used)) {
      need(function, scope, anchorOf(expr));
      needConverted(function, scope, anchorOf(expr));
    }
  }

  void walk(const Stmt *node, const CodeScope &scope) {
    if (!node) return;
    tell(node, scope);
    if (const auto *expr = dyn_cast<Expr>(node)) follow(expr, scope);
    const auto *typeQuery = dyn_cast<CXXTypeidExpr>(node);
    if (isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr>(node) || (typeQuery && !typeQuery->isPotentiallyEvaluated()))
      return;
    if (const auto *lambda = dyn_cast<LambdaExpr>(node)) return walkLambda(lambda, scope);
    if (const auto *block = dyn_cast<BlockExpr>(node))
      return walk(block->getBody(), {scope.author, scope.context, nullptr, scope.entry, scope.entered});
    if (const auto *declarations = dyn_cast<DeclStmt>(node)) {
      for (const Decl *decl : declarations->decls())
        if (const auto *variable = dyn_cast<VarDecl>(decl))
          walkVariable(variable, scope);
        else if (isa<CXXRecordDecl>(decl))
          find(decl);
      return;
    }
    if (const auto *list = dyn_cast<InitListExpr>(node)) walk(list->getArrayFiller(), scope);
    const auto *choice = dyn_cast<IfStmt>(node);
    const Stmt *discarded = nullptr;
    if (choice && choice->isConstexpr())
      if (auto taken = choice->getNondiscardedCase(ast))
        discarded = *taken == choice->getThen() ? choice->getElse() : choice->getThen();
    for (const Stmt *child : node->children())
      if (child != discarded) walk(child, scope);
  }

  template <class Node> void tell(const Node *node, const CodeScope &scope) {
    for (CodeObserver *observer : observers) observer->see(node, scope);
  }

  const ASTContext &ast;
  Identities &identities;
  llvm::ArrayRef<CodeObserver *> observers;
  llvm::DenseSet<const Decl *> reached;
  std::deque<std::pair<const Decl *, CodeScope>> pending;
};

} // namespace

void walkReachableCode(ASTContext &ast, Identities &identities, llvm::ArrayRef<CodeObserver *> observers) {
  ReachableCode(ast, identities, observers).run(ast.getTranslationUnitDecl());
}

SourceLocation anchorOf(const Expr *expr) {
  expr = expr->IgnoreImplicit();
  if (const auto *overloaded = dyn_cast<CXXOperatorCallExpr>(expr)) return overloaded->getOperatorLoc();
  if (const auto *member = dyn_cast<MemberExpr>(expr))
    return member->getMemberLoc().isValid() ? member->getMemberLoc() : anchorOf(member->getBase());
  if (const auto *call = dyn_cast<CallExpr>(expr))
    return isa<DeclRefExpr, MemberExpr>(call->getCallee()->IgnoreParenImpCasts())
               ? anchorOf(call->getCallee()->IgnoreParenImpCasts())
               : call->getRParenLoc();
  if (const auto *construction = dyn_cast<CXXConstructExpr>(expr)) return construction->getLocation();
  if (const auto *element = dyn_cast<ArraySubscriptExpr>(expr)) return element->getRBracketLoc();
  return expr->getExprLoc();
}

const FunctionDecl *functionCalledBy(const Stmt *node) {
  if (const auto *construction = dyn_cast<CXXConstructExpr>(node)) return construction->getConstructor();
  const auto *call = dyn_cast<CallExpr>(node);
  return call ? call->getDirectCallee() : nullptr;
}

llvm::ArrayRef<const Expr *> argumentsGivenBy(const Stmt *node) {
  if (const auto *call = dyn_cast<CallExpr>(node)) return {call->getArgs(), call->getNumArgs()};
  const auto *construction = cast<CXXConstructExpr>(node);
  return {construction->getArgs(), construction->getNumArgs()};
}

} // namespace arc::rewriter
