#include "semantics/visible-throws.h"

#include "semantics/conventions.h"
#include "semantics/library-table.h"

using namespace clang;

namespace arc::rewriter {

VisibleThrows::Risk VisibleThrows::of(const Step &step) {
  if (!step.mayThrow) return Risk::None;
  if (step.kind == Step::Kind::Throw)
    return sources.kindOf(step.site->getBeginLoc()) == FileKind::System ? Risk::None : Risk::Seen;
  if (!step.function) return step.kind == Step::Kind::Call ? Risk::Unknown : Risk::None;
  bool isOpen = step.isOpen && !isKnownAs(step.function, Known::NotOverridden);
  return std::max(ofFunction(step.function), isOpen ? Risk::Unknown : Risk::None);
}

VisibleThrows::Risk VisibleThrows::ofSteps(const Steps &steps) {
  Risk risk = Risk::None;
  for (const Step &step : steps) risk = std::max(risk, of(step));
  return risk;
}

VisibleThrows::Risk VisibleThrows::ofFunction(const FunctionDecl *function) {
  if (!function->hasBody(function)) {
    bool isLibrarys = function->getBuiltinID() || function->isReplaceableGlobalAllocationFunction() ||
                      sources.kindOf(function->getLocation()) == FileKind::System;
    return isLibrarys ? Risk::None : Risk::Unknown;
  }
  if (auto [known, isNew] = functions.try_emplace(function, Risk::None); !isNew) return known->second;
  Risk risk = ofTree(function->getBody());
  if (const auto *constructor = dyn_cast<CXXConstructorDecl>(function))
    for (const CXXCtorInitializer *initializer : constructor->inits())
      risk = std::max(risk, ofTree(initializer->getInit()));
  if (const auto *destructor = dyn_cast<CXXDestructorDecl>(function))
    risk = std::max(risk, ofSteps(stepsAtEndOfParts(destructor->getParent())));
  return functions[function] = risk;
}

VisibleThrows::Risk VisibleThrows::ofTree(const Stmt *node) {
  if (!node) return Risk::None;
  if (isa<Expr, DeclStmt>(node)) return ofSteps(stepsOf(node));
  const auto *attempt = dyn_cast<CXXTryStmt>(node);
  Risk risk = ofSteps(stepsBesideOperands(node));
  forEachOperand(node, [&](const Stmt *child) {
    bool mayBeCaught = attempt && child == attempt->getTryBlock() && !isFinally(attempt->getHandler(0));
    risk = std::max(risk, std::min(ofTree(child), mayBeCaught ? Risk::Unknown : Risk::Seen));
  });
  return risk;
}

} // namespace arc::rewriter
