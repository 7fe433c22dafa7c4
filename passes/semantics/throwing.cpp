#include "semantics/throwing.h"

#include "semantics/conventions.h"

using namespace clang;

namespace arc::rewriter {
namespace {

bool isNothrow(QualType callee) {
  if (!callee->getPointeeType().isNull()) callee = callee->getPointeeType();
  const auto *prototype = callee->getAs<FunctionProtoType>();
  return prototype && !isUnresolvedExceptionSpec(prototype->getExceptionSpecType()) && prototype->isNothrow();
}

bool isNothrow(const FunctionDecl *function) {
  return function->isTrivial() || function->hasAttr<NoThrowAttr>() || isNothrow(function->getType());
}

} // namespace

bool mayThrow(const Expr *step) {
  if (const auto *call = dyn_cast<CallExpr>(step))
    return call->getDirectCallee() ? !isNothrow(call->getDirectCallee()) : !isNothrow(call->getCallee()->getType());
  if (const auto *construction = dyn_cast<CXXConstructExpr>(step)) return !isNothrow(construction->getConstructor());
  if (const auto *cast = dyn_cast<CXXDynamicCastExpr>(step)) return cast->isGLValue();
  if (const auto *type = dyn_cast<CXXTypeidExpr>(step)) return type->isPotentiallyEvaluated();
  return isa<CXXThrowExpr, CXXNewExpr, CXXDefaultArgExpr, CXXDefaultInitExpr>(step) || step->isTypeDependent();
}

Throwing::Risk Throwing::ofStep(const Stmt *step) {
  if (isa<CXXThrowExpr>(step)) return sources.kindOf(step->getBeginLoc()) == FileKind::System ? Risk::None : Risk::Seen;
  const auto *expr = dyn_cast<Expr>(step);
  if (!expr || !mayThrow(expr)) return Risk::None;
  if (const auto *construction = dyn_cast<CXXConstructExpr>(step)) return ofFunction(construction->getConstructor());
  const auto *call = dyn_cast<CallExpr>(step);
  if (!call) return Risk::None;
  const FunctionDecl *callee = call->getDirectCallee();
  if (!callee) return Risk::Unknown;
  const auto *method = dyn_cast<CXXMethodDecl>(callee);
  bool isOpen = method && method->isVirtual() && !isInNamespace(method, "std");
  return std::max(ofFunction(callee), isOpen ? Risk::Unknown : Risk::None);
}

Throwing::Risk Throwing::ofFunction(const FunctionDecl *function) {
  if (!function->hasBody(function))
    return function->getBuiltinID() || sources.kindOf(function->getLocation()) == FileKind::System ? Risk::None
                                                                                                   : Risk::Unknown;
  if (auto [known, isNew] = functions.try_emplace(function, Risk::None); !isNew) return known->second;
  Risk risk = ofTree(function->getBody());
  if (const auto *constructor = dyn_cast<CXXConstructorDecl>(function))
    for (const CXXCtorInitializer *initializer : constructor->inits())
      risk = std::max(risk, ofTree(initializer->getInit()));
  return functions[function] = risk;
}

Throwing::Risk Throwing::ofTree(const Stmt *node) {
  if (!node || isa<LambdaExpr>(node)) return Risk::None;
  const auto *attempt = dyn_cast<CXXTryStmt>(node);
  Risk risk = ofStep(node);
  for (const Stmt *child : node->children()) {
    bool mayBeCaught = attempt && child == attempt->getTryBlock() && !isFinally(attempt->getHandler(0));
    risk = std::max(risk, std::min(ofTree(child), mayBeCaught ? Risk::Unknown : Risk::Seen));
  }
  return risk;
}

} // namespace arc::rewriter
