#include "semantics/captures.h"

#include "semantics/walks.h"

#include <clang/AST/ASTLambda.h>

using namespace clang;

namespace arc::rewriter {
namespace {

Captured::Kind kindOf(const LambdaCapture &capture) {
  bool isCopy = capture.getCaptureKind() == LCK_ByCopy || capture.getCaptureKind() == LCK_StarThis;
  return isCopy ? Captured::Copy : Captured::Reference;
}

const VarDecl *variableOf(const LambdaCapture &capture) {
  return capture.capturesVariable() ? capture.getCapturedVar()->getPotentiallyDecomposedVarDecl() : nullptr;
}

Captured::Kind kindInLambda(const CXXRecordDecl *closure, const VarDecl *variable) {
  for (const LambdaCapture &capture : closure->captures())
    if (capture.isExplicit() && variableOf(capture) == variable) return kindOf(capture);
  return closure->getLambdaCaptureDefault() == LCD_ByCopy ? Captured::Copy : Captured::Reference;
}

/// The closures around a context that are inside the variable's scope, innermost first.
llvm::SmallVector<const DeclContext *, 4> closuresBetween(const DeclContext *context, const VarDecl *variable) {
  llvm::SmallVector<const DeclContext *, 4> closures;
  for (; context && !context->Encloses(variable->getDeclContext()); context = context->getParent())
    if (isa<BlockDecl>(context) || isLambdaCallOperator(context)) closures.push_back(context);
  return closures;
}

/// A block takes a variable as the nearest lambda around it has it.
Captured::Kind kindIn(const DeclContext *closure, const VarDecl *variable) {
  if (variable->hasAttr<BlocksAttr>()) return Captured::Shared;
  for (const DeclContext *each : closuresBetween(closure, variable))
    if (const auto *call = dyn_cast<CXXMethodDecl>(each)) return kindInLambda(call->getParent(), variable);
  return variable->getType()->isReferenceType() ? Captured::Reference : Captured::Copy;
}

bool usesThis(const Stmt *node) {
  const auto *dependent = dyn_cast<CXXDependentScopeMemberExpr>(node);
  const auto *overloaded = dyn_cast<UnresolvedMemberExpr>(node);
  return isa<CXXThisExpr>(node) || (dependent && dependent->isImplicitAccess()) ||
         (overloaded && overloaded->isImplicitAccess());
}

struct CaptureSearch {
  void visit(const Stmt *node) {
    const auto *name = dyn_cast<DeclRefExpr>(node);
    if (name && !name->isNonOdrUse() && isa<VarDecl, BindingDecl>(name->getDecl())) {
      const VarDecl *variable = name->getDecl()->getPotentiallyDecomposedVarDecl();
      if (variable && variable->hasLocalStorage() && !closure->Encloses(variable->getDeclContext()) &&
          seen.insert(variable).second)
        found.push_back({kindIn(closure, variable), variable, name->getLocation()});
    } else if (usesThis(node) && seen.insert(nullptr).second) {
      found.push_back({isa<BlockDecl>(closure) ? Captured::Copy : Captured::Reference, nullptr, node->getBeginLoc()});
    }
    if (!isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr>(node))
      forEachChild(node, [&](const Stmt *child) { visit(child); });
  }

  const DeclContext *closure;
  Captures found = {};
  llvm::SmallDenseSet<const VarDecl *, 8> seen = {};
};

} // namespace

const Expr *Captured::init() const {
  bool isOwn = written && variable && variable->isInitCapture() && variable->getLocation() == written->getLocation();
  return isOwn ? variable->getInit() : nullptr;
}

Captures capturesOf(const Expr *closure) {
  if (const auto *block = dyn_cast<BlockExpr>(closure)) {
    CaptureSearch search{block->getBlockDecl()};
    search.visit(block->getBody());
    return std::move(search.found);
  }
  const auto *lambda = cast<LambdaExpr>(closure);
  CaptureSearch search{lambda->getCallOperator()};
  for (const LambdaCapture &capture : lambda->explicit_captures()) {
    search.seen.insert(variableOf(capture));
    search.found.push_back({kindOf(capture), variableOf(capture), capture.getLocation(), &capture});
  }
  if (lambda->getCaptureDefault() != LCD_None) search.visit(lambda->getBody());
  return std::move(search.found);
}

bool namesCopy(const VarDecl *variable, const DeclContext *context) {
  return llvm::any_of(closuresBetween(context, variable),
                      [&](const DeclContext *closure) { return kindIn(closure, variable) != Captured::Reference; });
}

bool refersTo(const Stmt *node, const VarDecl *variable) {
  const auto *name = dyn_cast<DeclRefExpr>(node);
  bool found = name && name->getDecl() == variable && !name->isNonOdrUse();
  forEachChild(node, [&](const Stmt *child) { found = found || refersTo(child, variable); });
  return found;
}

} // namespace arc::rewriter
