#include "semantics/steps.h"

#include "semantics/captures.h"

using namespace clang;

namespace arc::rewriter {
namespace {

bool isNothrow(QualType callee) {
  if (!callee->getPointeeType().isNull()) callee = callee->getPointeeType();
  const auto *prototype = callee->getAs<FunctionProtoType>();
  return prototype && !isUnresolvedExceptionSpec(prototype->getExceptionSpecType()) && prototype->isNothrow();
}

Step stepInto(Step::Kind kind, const Stmt *site, const FunctionDecl *function) {
  return {kind, site, function, false, !isDeclaredNothrow(function)};
}

Step dependentStep(const Stmt *site) { return {Step::Kind::Dependent, site, nullptr, true, true}; }

Step throwingStep(Step::Kind kind, const Stmt *site) { return {kind, site, nullptr, false, true}; }

Step stepToDestroyAt(const Stmt *site, QualType type) {
  Step step = stepToDestroy(type);
  step.site = site;
  return step;
}

bool isFinalMethod(const CXXMethodDecl *method) {
  return !method->isVirtual() || method->hasAttr<FinalAttr>() || method->getParent()->hasAttr<FinalAttr>();
}

Steps stepsOfNew(const CXXNewExpr *node) {
  if (!node->getOperatorNew()) return {dependentStep(node)};
  Steps steps;
  if (node->isArray()) steps.push_back(throwingStep(Step::Kind::Check, node));
  steps.push_back(stepInto(Step::Kind::Allocate, node, node->getOperatorNew()));
  // These undo it if an initialiser throws.
  if (node->isArray()) steps.push_back(stepToDestroyAt(node, node->getAllocatedType()));
  if (node->getOperatorDelete()) steps.push_back(stepInto(Step::Kind::Deallocate, node, node->getOperatorDelete()));
  return steps;
}

Steps stepsOfDelete(const CXXDeleteExpr *node) {
  if (!node->getOperatorDelete()) return {dependentStep(node)};
  Step end = stepToDestroyAt(node, node->getDestroyedType());
  const CXXRecordDecl *record = end.destroyed->getAsCXXRecordDecl();
  end.isOpen |= record && (!record->hasDefinition() || record->isPolymorphic());
  return {end, stepInto(Step::Kind::Deallocate, node, node->getOperatorDelete())};
}

/// In a template, Clang has not yet worked out how a block copies its captures.
bool copiesUnknownCaptures(const BlockExpr *block) {
  return block->getBlockDecl()->isDependentContext() && llvm::any_of(capturesOf(block), [](const Captured &capture) {
           return capture.variable && capture.kind == Captured::Copy && !capture.type()->isScalarType();
         });
}

bool isDependentLoop(const Stmt *node) {
  const auto *loop = dyn_cast<CXXForRangeStmt>(node);
  return loop && !loop->getBeginStmt();
}

/// Keeps the ends of temporaries and variables back until their full-expression or scope is over.
class StepCollector {
public:
  Steps finish() {
    flush(temporaries, 0);
    flush(variables, 0);
    return std::move(steps);
  }

  void add(const Stmt *node) {
    if (const auto *group = dyn_cast<DeclStmt>(node)) {
      for (const Decl *decl : group->decls())
        if (const auto *variable = dyn_cast<VarDecl>(decl)) addVariable(variable, variable->getInit());
    } else if (isa<Expr>(node)) {
      forEachOperand(node, [&](const Stmt *operand) { add(operand); });
      addBesideOperands(node);
    } else {
      addCompound(node);
    }
  }

  void addBesideOperands(const Stmt *node) {
    if (isDependentLoop(node)) steps.push_back(dependentStep(node));
    forEachUnwrittenOperand(node, [&](const Stmt *operand) { addFull(operand, !isa<Expr>(node)); });
    if (const auto *expr = dyn_cast<Expr>(node))
      llvm::append_range(isa<CXXBindTemporaryExpr>(expr) ? temporaries : steps, ownStepsOf(expr));
  }

  void addVariable(const VarDecl *variable, const Expr *init) {
    size_t earlier = temporaries.size();
    if (init) add(init);
    // The variable itself is no temporary, and one that it is bound to lasts as long as it does.
    if (temporaries.size() > earlier && initializesDirectly(init)) {
      Step end = temporaries.pop_back_val();
      if (variable->getType()->isReferenceType() && variable->hasLocalStorage()) variables.push_back(end);
    }
    flush(temporaries, earlier);
    if (variable->getType()->isDependentType() && !variable->getType()->isReferenceType() &&
        !variable->getType()->isScalarType())
      steps.push_back(dependentStep(nullptr));
    llvm::append_range(variables, llvm::reverse(stepsAtEndOf(variable)));
    if (const auto *whole = dyn_cast<DecompositionDecl>(variable))
      for (const BindingDecl *part : whole->bindings())
        if (const VarDecl *holder = part->getHoldingVar()) addVariable(holder, holder->getInit());
  }

private:
  static bool initializesDirectly(const Expr *init) {
    while (isa<FullExpr, MaterializeTemporaryExpr, ParenExpr, CastExpr>(init)) init = cast<Expr>(*init->child_begin());
    return isa<CXXBindTemporaryExpr>(init);
  }

  void flush(Steps &pending, size_t kept) {
    while (pending.size() > kept) steps.push_back(pending.pop_back_val());
  }

  void addFull(const Stmt *node, bool endsTemporaries = true) {
    size_t earlier = temporaries.size();
    add(node);
    if (endsTemporaries) flush(temporaries, earlier);
  }

  void addCompound(const Stmt *node) {
    size_t outside = variables.size();
    if (isDependentLoop(node)) steps.push_back(dependentStep(node));
    for (const Stmt *child : node->children())
      if (child) addFull(child);
    if (!isa<LabelStmt, SwitchCase, AttributedStmt>(node)) flush(variables, outside);
  }

  Steps steps, temporaries, variables;
};

} // namespace

bool Step::releasesSlots(const Types &types) const {
  if (kind == Kind::Destroy) return !destroyed->isDependentType() && types.holdsSlots(destroyed);
  const auto *method = dyn_cast_or_null<CXXMethodDecl>(function);
  if (!method) return false;
  // A defaulted assignment has no body, or one that copies arrays as bytes.
  bool assigns = method->getOverloadedOperator() == OO_Equal &&
                 llvm::any_of(method->redecls(), [](const FunctionDecl *each) { return each->isDefaulted(); });
  return (assigns || isa<CXXDestructorDecl>(method)) &&
         types.holdsSlots(method->getASTContext().getRecordType(method->getParent()));
}

bool isDeclaredNothrow(const FunctionDecl *function) {
  return function->isTrivial() || function->hasAttr<NoThrowAttr>() || isNothrow(function->getType());
}

Step stepOfCall(const CallExpr *call) {
  const FunctionDecl *callee = call->getDirectCallee();
  if (!callee) return {Step::Kind::Call, call, nullptr, true, !isNothrow(call->getCallee()->getType())};
  Step step = stepInto(Step::Kind::Call, call, callee);
  const auto *method = dyn_cast<CXXMethodDecl>(callee);
  const auto *member = dyn_cast<MemberExpr>(call->getCallee()->IgnoreParens());
  step.isOpen = method && !isFinalMethod(method) && !(member && member->hasQualifier());
  return step;
}

Step stepToDestroy(QualType type) {
  while (const ArrayType *array = type->getAsArrayTypeUnsafe()) type = array->getElementType();
  const CXXRecordDecl *record = type->getAsCXXRecordDecl();
  Step step{Step::Kind::Destroy};
  if (type->isDependentType()) {
    step.isOpen = step.mayThrow = !type->isScalarType() && !type->isReferenceType();
  } else if (record && record->hasDefinition() && !record->hasTrivialDestructor()) {
    step.function = record->getDestructor();
    step.isOpen = !step.function;
    step.mayThrow = !step.function || !isDeclaredNothrow(step.function);
  }
  step.destroyed = type;
  return step;
}

Steps ownStepsOf(const Expr *expr) {
  if (const auto *call = dyn_cast<CallExpr>(expr)) return {stepOfCall(call)};
  if (const auto *made = dyn_cast<CXXConstructExpr>(expr))
    return {stepInto(Step::Kind::Construct, expr, made->getConstructor())};
  if (const auto *made = dyn_cast<CXXInheritedCtorInitExpr>(expr))
    return {stepInto(Step::Kind::Construct, expr, made->getConstructor())};
  if (const auto *allocation = dyn_cast<CXXNewExpr>(expr)) return stepsOfNew(allocation);
  if (const auto *deletion = dyn_cast<CXXDeleteExpr>(expr)) return stepsOfDelete(deletion);
  if (isa<CXXBindTemporaryExpr>(expr)) return {stepToDestroyAt(expr, expr->getType())};
  if (isa<CXXThrowExpr>(expr)) return {throwingStep(Step::Kind::Throw, expr)};
  const auto *cast = dyn_cast<CXXDynamicCastExpr>(expr);
  const auto *query = dyn_cast<CXXTypeidExpr>(expr);
  if ((cast && cast->isGLValue()) || (query && query->isPotentiallyEvaluated()))
    return {throwingStep(Step::Kind::Check, expr)};
  const auto *block = dyn_cast<BlockExpr>(expr);
  if (block ? copiesUnknownCaptures(block) : !cast && expr->isTypeDependent()) return {dependentStep(expr)};
  return {};
}

void forEachOperand(const Stmt *node, llvm::function_ref<void(const Stmt *)> visit) {
  const auto *query = dyn_cast<CXXTypeidExpr>(node);
  if (isa<UnaryExprOrTypeTraitExpr, CXXNoexceptExpr>(node) || (query && !query->isPotentiallyEvaluated())) return;
  if (const auto *copy = dyn_cast<ArrayInitLoopExpr>(node)) return visit(copy->getCommonExpr()->getSourceExpr());
  if (const auto *lambda = dyn_cast<LambdaExpr>(node)) {
    for (auto [capture, init] : llvm::zip(lambda->captures(), lambda->capture_inits()))
      if (init && lambda->isInitCapture(&capture)) visit(init);
  } else if (const auto *loop = dyn_cast<CXXForRangeStmt>(node)) {
    for (const Stmt *part : std::initializer_list<const Stmt *>{loop->getInit(), loop->getRangeInit(), loop->getBody()})
      if (part) visit(part);
  } else {
    for (const Stmt *child : node->children())
      if (child) visit(child);
  }
}

void forEachUnwrittenOperand(const Stmt *node, llvm::function_ref<void(const Stmt *)> visit) {
  auto visitAll = [&](std::initializer_list<const Stmt *> operands) {
    for (const Stmt *operand : operands)
      if (operand) visit(operand);
  };
  if (const auto *argument = dyn_cast<CXXDefaultArgExpr>(node)) {
    visit(argument->getExpr());
  } else if (const auto *member = dyn_cast<CXXDefaultInitExpr>(node)) {
    visitAll({member->getExpr()});
  } else if (const auto *braces = dyn_cast<InitListExpr>(node)) {
    visitAll({braces->getArrayFiller()});
  } else if (const auto *list = dyn_cast<CXXParenListInitExpr>(node)) {
    visitAll({list->getArrayFiller()});
  } else if (const auto *copy = dyn_cast<ArrayInitLoopExpr>(node)) {
    visit(copy->getSubExpr());
  } else if (const auto *lambda = dyn_cast<LambdaExpr>(node)) {
    for (auto [capture, init] : llvm::zip(lambda->captures(), lambda->capture_inits()))
      if (!lambda->isInitCapture(&capture)) visitAll({init});
  } else if (const auto *block = dyn_cast<BlockExpr>(node)) {
    for (const BlockDecl::Capture &capture : block->getBlockDecl()->captures()) visitAll({capture.getCopyExpr()});
  } else if (const auto *loop = dyn_cast<CXXForRangeStmt>(node)) {
    visitAll({loop->getBeginStmt(), loop->getEndStmt(), loop->getCond(), loop->getInc(), loop->getLoopVarStmt()});
  }
}

Steps stepsAtEndOf(const VarDecl *variable) {
  Steps steps;
  if (!variable->hasLocalStorage()) return steps;
  if (const auto *cleanup = variable->getAttr<CleanupAttr>())
    steps.push_back(stepInto(Step::Kind::Cleanup, nullptr, cleanup->getFunctionDecl()));
  QualType type = variable->getType();
  if (!type->isReferenceType() && !type->isArithmeticType()) steps.push_back(stepToDestroy(type));
  return steps;
}

Steps stepsAtEndOfParts(const CXXRecordDecl *record) {
  Steps steps;
  for (const CXXBaseSpecifier &base : record->vbases()) steps.push_back(stepToDestroy(base.getType()));
  for (const CXXBaseSpecifier &base : record->bases())
    if (!base.isVirtual()) steps.push_back(stepToDestroy(base.getType()));
  for (const FieldDecl *field : record->fields()) steps.push_back(stepToDestroy(field->getType()));
  std::ranges::reverse(steps);
  return steps;
}

Steps stepsOf(const Stmt *statement) {
  StepCollector collector;
  collector.add(statement);
  return collector.finish();
}

Steps stepsBesideOperands(const Stmt *node) {
  StepCollector collector;
  collector.addBesideOperands(node);
  return collector.finish();
}

Steps stepsBesideInitializer(const VarDecl *variable) {
  StepCollector collector;
  collector.addVariable(variable, nullptr);
  return collector.finish();
}

} // namespace arc::rewriter
