#include "optimize/timeline-walk.h"

#include "semantics/library-table.h"

using namespace clang;

namespace arc::rewriter {

const VarDecl *variableReadBy(const Expr *expr) {
  while (expr) {
    expr = expr->IgnoreParens();
    const auto *cast = dyn_cast<CastExpr>(expr);
    if (const auto *full = dyn_cast<FullExpr>(expr))
      expr = full->getSubExpr();
    else if (cast &&
             llvm::is_contained({CK_LValueToRValue, CK_NoOp, CK_DerivedToBase, CK_BaseToDerived}, cast->getCastKind()))
      expr = cast->getSubExpr();
    else
      break;
  }
  const auto *name = dyn_cast_or_null<DeclRefExpr>(expr);
  return name ? dyn_cast<VarDecl>(name->getDecl()) : nullptr;
}

const VarDecl *variableNamedBy(const Expr *expr) {
  return isa<DeclRefExpr>(expr->IgnoreParenImpCasts()) ? variableReadBy(expr) : nullptr;
}

bool isCapturedAsBits(const Captured &capture, const Unit &unit) {
  QualType type = capture.type();
  return capture.kind == Captured::Reference ||
         (type.isTriviallyCopyableType(unit.ast) && !unit.types.isManaged(type) && !unit.types.holdsSlots(type));
}

Timeline timelineOf(const Decl *code, const Unit &unit, Callees &callees) {
  return TimelineWalk(code, unit, callees).run();
}

Timeline TimelineWalk::run() {
  const auto *function = dyn_cast<FunctionDecl>(code);
  if (isa<CoroutineBodyStmt>(code->getBody())) {
    runUnknownCode();
    return std::move(timeline);
  }
  inScope([&] {
    if (function && conventionOf(function, types).consumesThis) release();
    parameters(function ? function->parameters() : cast<BlockDecl>(code)->parameters());
    if (const auto *constructor = dyn_cast<CXXConstructorDecl>(code)) constructParts(constructor);
    statement(code->getBody());
  });
  bool mayUnwindParts = isa<CXXConstructorDecl>(code) && !isDeclaredNothrow(function);
  if (mayUnwindParts || isa<CXXDestructorDecl>(code))
    destroyParts(cast<CXXMethodDecl>(code)->getParent(), mayUnwindParts);
  return std::move(timeline);
}

Local *TimelineWalk::localOf(const ValueDecl *decl) {
  auto *found = timeline.locals.find(dyn_cast_or_null<VarDecl>(decl));
  return found == timeline.locals.end() ? nullptr : &found->second;
}

const FunctionDecl *TimelineWalk::perform(const Step &step) {
  Callee callee{nullptr, step.isOpen, step.mayThrow};
  if (step.target()) callee = callees.of(step.target(), code);
  if (callee.definition)
    timeline.steps.push_back(
        {now++, callee.definition, callee.throws, step.site && step.site == returned && step.kind == Step::Kind::Call});
  else
    timeline.throws |= callee.throws;
  bool ends = step.function && (step.kind == Step::Kind::Destroy || step.kind == Step::Kind::Cleanup);
  timeline.hasThrowingDestructor |= ends && step.mayThrow;
  bool endsHiddenSlots =
      ends && step.kind == Step::Kind::Destroy && callees.hidesSlots(step.destroyed->getAsCXXRecordDecl());
  if (callee.releases || step.releasesSlots(types) || endsHiddenSlots) release();
  return callee.definition;
}

void TimelineWalk::noteOtherHolder(const VarDecl *decl) {
  QualType type = decl->getType();
  if (type->isDependentType() || type->isUndeducedType() || types.mentionsManaged(type))
    timeline.otherHolders.push_back(decl);
}

void TimelineWalk::parameters(llvm::ArrayRef<ParmVarDecl *> all) {
  Convention convention = conventionOf(dyn_cast<FunctionDecl>(code), types);
  for (auto [index, parameter] : llvm::enumerate(all)) {
    QualType type = parameter->getType();
    bool isConsumed = convention.consumes(index) || hasMark(parameter, "arc.consumed");
    if (isConsumed) release();
    if (isDialect && types.isManaged(type) && types.ownershipOf(parameter) == Ownership::Strong) {
      Local &local = timeline.locals[parameter];
      local.life.begin = now++;
      local.isExposed = type.isVolatileQualified();
      // Its own life must see that release too.
      if (isConsumed) release();
      endings.push_back({parameter, {}, {}});
    } else {
      noteOtherHolder(parameter);
      if (type->isDependentType() && !type->isReferenceType())
        endings.emplace_back().step.push_back(stepToDestroy(type));
    }
  }
}

void TimelineWalk::constructParts(const CXXConstructorDecl *constructor) {
  // The parameters are not held yet.
  llvm::SaveAndRestore early(isLowered, false);
  for (const CXXCtorInitializer *initializer : constructor->inits()) {
    llvm::SaveAndRestore<const Expr *> part(built, initializer->getInit());
    expression(built);
  }
  if (constructor->getParent()->isDependentContext()) runUnknownCode();
}

/// When a constructor throws, its slots give back only what it had retained.
void TimelineWalk::destroyParts(const CXXRecordDecl *record, bool isUnwinding) {
  for (const Step &step : stepsAtEndOfParts(record))
    if (!isUnwinding || !(types.isManaged(step.destroyed) || isKnownAs(step.destroyed, Known::RootClass)))
      perform(step);
}

void TimelineWalk::inScope(llvm::function_ref<void()> walk) {
  size_t outside = endings.size();
  walk();
  while (endings.size() > outside) {
    Ending ending = endings.back();
    endings.pop_back();
    if (ending.local) {
      localOf(ending.local)->life.end = now++;
    } else if (ending.block) {
      timeline.blocks[*ending.block].life.end = now;
      if (!timeline.blocks[*ending.block].isOnlyReturned) release();
    } else {
      perform(ending.step.front());
    }
  }
}

void TimelineWalk::asFullExpression(llvm::function_ref<void()> walk) {
  size_t earlier = timeline.calls.size();
  Moment begin = now++;
  walk();
  // Those of a statement expression inside have their own.
  for (KnownCall &each : llvm::drop_begin(timeline.calls, earlier))
    if (each.fullExpression.end == 0) each.fullExpression = {begin, now};
}

void TimelineWalk::variable(const VarDecl *decl, const DeclStmt *siblings) {
  QualType type = decl->getType();
  const Expr *init = decl->getInit();
  if (!decl->hasLocalStorage()) {
    // Threads wait for each other's first pass.
    if (init && (init->isValueDependent() || !decl->hasConstantInitialization())) runUnknownCode();
    if (type.isDestructedType()) release();
    return captured(init, true);
  }
  if (type->isVariablyModifiedType() || (type->isDependentType() && init)) runUnknownCode();
  bool isPointer = types.isManaged(type) && !decl->hasAttr<BlocksAttr>();
  bool isStrong = isPointer && isDialect && types.ownershipOf(decl) == Ownership::Strong;
  bool isLocal = isStrong && !isInStatementExpression && !decl->hasAttr<CleanupAttr>();
  if (isLocal) {
    Local &local = timeline.locals[decl];
    local.life.begin = now++;
    local.source = variableReadBy(init);
    local.siblings = siblings;
    local.loops = loops;
    local.tries = tries;
    local.isExposed = type.isVolatileQualified();
  }
  asFullExpression([&] { expression(init); });
  if (isLocal) {
    // It is null while its initialiser runs, and is then stored to.
    if (Local *local = localOf(decl); local->uses) local->isExposed = true;
    endings.push_back({decl, {}, {}});
    noteChoice(init, decl);
  } else {
    noteOtherHolder(decl);
    for (const Step &step : llvm::reverse(stepsAtEndOf(decl)))
      if (step.kind != Step::Kind::Destroy || !isPointer || isStrong) endings.emplace_back().step.push_back(step);
  }
  if (const auto *decomposed = dyn_cast<DecompositionDecl>(decl)) {
    llvm::SaveAndRestore implicit(claims, false);
    for (const BindingDecl *binding : decomposed->bindings())
      if (const VarDecl *holder = binding->getHoldingVar()) variable(holder, nullptr);
  }
}

void TimelineWalk::branch(const Stmt *node) {
  inScope([&] { statement(node); });
}

void TimelineWalk::loop(std::initializer_list<const Stmt *> parts) {
  llvm::SaveAndRestore inside(loops, loops + 1);
  for (const Stmt *part : parts)
    if (isa_and_nonnull<DeclStmt>(part) && part == *parts.begin())
      statement(part, true);
    else if (const auto *expr = dyn_cast_or_null<Expr>(part))
      asFullExpression([&] { discard(expr); });
    else
      branch(part);
}

void TimelineWalk::rangeFor(const CXXForRangeStmt *node) {
  statement(node->getInit(), true);
  size_t earlier = timeline.calls.size();
  statement(node->getRangeStmt());
  size_t later = timeline.calls.size();
  if (!node->getBeginStmt()) runUnknownCode();
  {
    llvm::SaveAndRestore implicit(claims, false);
    statement(node->getBeginStmt());
    statement(node->getEndStmt());
    loop({node->getCond(), node->getInc()});
  }
  llvm::SaveAndRestore inside(loops, loops + 1);
  inScope([&] {
    {
      llvm::SaveAndRestore implicit(claims, false);
      statement(node->getLoopVarStmt());
    }
    if (!node->getBeginStmt()) runUnknownCode();
    statement(node->getBody());
  });
  // Since C++23, the temporaries of the range last as long as the loop.
  if (!unit.ast.getLangOpts().CPlusPlus23) return;
  for (size_t index = earlier; index < later; ++index) timeline.calls[index].fullExpression.end = now;
}

void TimelineWalk::returnStatement(const ReturnStmt *node) {
  const Expr *value = node->getRetValue();
  if (!value) return;
  Moment begin = now;
  // A conversion to `bool`, say, leaves the object to die here.
  llvm::SaveAndRestore result(returned, types.isManaged(value->getType()) ? value->IgnoreParenImpCasts() : nullptr);
  asFullExpression([&] { expression(value); });
  const auto *function = dyn_cast<FunctionDecl>(code);
  if (function && function->getReturnType()->isDependentType()) runUnknownCode();
  if (isDialect && !isInStatementExpression) noteChoice(returned, nullptr);
  auto leave = [&](Copy::To to, const Expr *copied, const VarDecl *source) {
    // A handler or a finally body could still read a variable from outside its try.
    if (const Local *local = localOf(source); local && local->tries == tries && !isInStatementExpression)
      noteCopy({to, copied, source, nullptr, {begin, now}});
  };
  leave(Copy::To::Result, value, variableNamedBy(value));
  if (const auto *block = dyn_cast_or_null<BlockExpr>(returned))
    for (const Captured &capture : capturesOf(block)) leave(Copy::To::ReturnedBlock, block, capture.variable);
}

void TimelineWalk::noteChoice(const Expr *value, const VarDecl *local) {
  if (const auto *choice = value ? dyn_cast<ConditionalOperator>(value->IgnoreParenImpCasts()) : nullptr)
    timeline.choices.push_back({choice, local});
}

void TimelineWalk::noteCopy(Copy copy) {
  for (auto ending = endings.rbegin(); ending != endings.rend() && ending->local != copy.source; ++ending)
    copy.isBehindDestructor |= !ending->step.empty() && ending->step.front().function;
  timeline.copies.push_back(copy);
}

std::optional<Copy> TimelineWalk::copyIn(const Expr *expr) {
  expr = expr->IgnoreImplicit();
  if (const auto *assignment = dyn_cast<BinaryOperator>(expr); assignment && assignment->getOpcode() == BO_Assign) {
    const Expr *target = assignment->getLHS(), *value = assignment->getRHS();
    if (!types.isManaged(target->getType()) || types.ownershipOf(target) != Ownership::Strong ||
        target->isTypeDependent() || target->HasSideEffects(unit.ast))
      return std::nullopt;
    const VarDecl *local = variableReadBy(target);
    return Copy{Copy::To::Variable, value, variableNamedBy(value), localOf(local) ? local : nullptr, {}};
  }
  const auto *member = dyn_cast<CXXMemberCallExpr>(expr);
  if (!member || !member->getDirectCallee() || member->getNumArgs() != 1 || !member->getArg(0)->isLValue() ||
      !callees.of(member->getDirectCallee(), code).appends)
    return std::nullopt;
  return Copy{Copy::To::Container, member->getArg(0), variableNamedBy(member->getArg(0)), nullptr, {}};
}

void TimelineWalk::expressionStatement(const Expr *expr) {
  std::optional<Copy> copy = isDialect && !isInStatementExpression ? copyIn(expr) : std::nullopt;
  const Local *source = copy ? localOf(copy->source) : nullptr;
  unsigned uses = source ? source->uses : 0;
  Moment begin = now;
  asFullExpression([&] { discard(expr); });
  source = copy ? localOf(copy->source) : nullptr;
  if (!source || source->loops != loops || source->uses != uses + 1) return;
  copy->statement = {begin, now};
  noteCopy(*copy);
}

void TimelineWalk::statement(const Stmt *node, bool isHeader) {
  if (!node) return;
  llvm::SaveAndRestore here(statementBegin, isHeader ? statementBegin : now);
  if (const auto *expr = dyn_cast<Expr>(node)) {
    expressionStatement(expr);
  } else if (const auto *declarations = dyn_cast<DeclStmt>(node)) {
    for (const Decl *decl : declarations->decls())
      if (const auto *each = dyn_cast<VarDecl>(decl))
        variable(each, isHeader && !declarations->isSingleDecl() ? declarations : nullptr);
  } else if (const Stmt *body = poolBodyOf(node)) {
    branch(body);
    release();
  } else if (const auto *choice = dyn_cast<IfStmt>(node)) {
    inScope([&] {
      statement(choice->getInit(), true);
      statement(choice->getConditionVariableDeclStmt(), true);
      asFullExpression([&] { expression(choice->getCond()); });
      branch(choice->getThen());
      branch(choice->getElse());
    });
  } else if (const auto *selection = dyn_cast<SwitchStmt>(node)) {
    inScope([&] {
      statement(selection->getInit(), true);
      statement(selection->getConditionVariableDeclStmt(), true);
      asFullExpression([&] { expression(selection->getCond()); });
      branch(selection->getBody());
    });
  } else if (const auto *counted = dyn_cast<ForStmt>(node)) {
    inScope([&] {
      statement(counted->getInit(), true);
      loop({counted->getConditionVariableDeclStmt(), counted->getCond(), counted->getBody(), counted->getInc()});
    });
  } else if (const auto *repeated = dyn_cast<WhileStmt>(node)) {
    inScope([&] { loop({repeated->getConditionVariableDeclStmt(), repeated->getCond(), repeated->getBody()}); });
  } else if (const auto *tested = dyn_cast<DoStmt>(node)) {
    inScope([&] { loop({nullptr, tested->getBody(), tested->getCond()}); });
  } else if (const auto *range = dyn_cast<CXXForRangeStmt>(node)) {
    inScope([&] { rangeFor(range); });
  } else if (const auto *result = dyn_cast<ReturnStmt>(node)) {
    returnStatement(result);
  } else if (isa<CompoundStmt>(node)) {
    inScope([&] {
      for (const Stmt *child : node->children()) statement(child);
    });
  } else if (isa<CXXTryStmt>(node)) {
    llvm::SaveAndRestore inside(tries, tries + 1);
    for (const Stmt *child : node->children()) statement(child);
  } else if (const auto *handler = dyn_cast<CXXCatchStmt>(node)) {
    // Catching may copy the exception, and the handler's end destroys it.
    runUnknownCode();
    statement(handler->getHandlerBlock());
    release();
  } else {
    timeline.hasGoto |= isa<LabelStmt>(node);
    if (isa<AsmStmt>(node)) runUnknownCode();
    for (const Stmt *child : node->children())
      if (isa<AsmStmt>(node))
        expression(cast<Expr>(child));
      else
        statement(child);
  }
}

} // namespace arc::rewriter
