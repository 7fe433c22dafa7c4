#include "optimize/timeline-walk.h"

#include "semantics/library-conventions.h"

using namespace clang;

namespace arc::rewriter {
namespace {

bool isCast(const Stmt *node, CastKind kind) {
  const auto *cast = dyn_cast<CastExpr>(node);
  return cast && cast->getCastKind() == kind;
}

const Expr *withoutNoOps(const Expr *expr) {
  expr = expr->IgnoreParens();
  return isa<ImplicitCastExpr>(expr) && isCast(expr, CK_NoOp) ? withoutNoOps(cast<CastExpr>(expr)->getSubExpr()) : expr;
}

/// True for a test or a comparison.
bool onlyInspects(const Stmt *node) {
  const auto *binary = dyn_cast<BinaryOperator>(node);
  return isCast(node, CK_PointerToBoolean) || (binary && binary->isEqualityOp());
}

} // namespace

/// `expr` is a glvalue of a managed type.
void TimelineWalk::place(const Expr *expr, Use use) {
  expr = withoutNoOps(expr);
  const auto *binary = dyn_cast<BinaryOperator>(expr);
  const auto *name = dyn_cast<DeclRefExpr>(expr);
  if (Local *local = name ? localOf(name->getDecl()) : nullptr) {
    local->lastUse = now++;
    ++local->uses;
    local->isRead = true;
    local->isAliased |= use != Use::Read;
    local->isLent |= use == Use::Lend && !name->getDecl()->getType().isConstQualified();
    local->isExposed |= use == Use::Change;
  } else if (const auto *choice = dyn_cast<ConditionalOperator>(expr)) {
    expression(choice->getCond());
    place(choice->getTrueExpr(), use);
    place(choice->getFalseExpr(), use);
  } else if (binary && binary->isCommaOp()) {
    discard(binary->getLHS());
    place(binary->getRHS(), use);
  } else if (binary && binary->getOpcode() == BO_Assign) {
    store(binary);
    if (localOf(variableReadBy(binary->getLHS()))) place(binary->getLHS(), use);
  } else {
    operands(expr);
  }
}

void TimelineWalk::read(const Expr *expr) {
  QualType type = expr->getType();
  if (type.isVolatileQualified() || type->isAtomicType()) release();
  if (!types.isManaged(type)) return expression(expr);
  place(expr, Use::Read);
  const Expr *source = withoutNoOps(expr);
  bool isMovedFrom = source->isXValue() && !isa<MaterializeTemporaryExpr>(source);
  // Another thread may leave a weak read with the last reference. Copying a block runs its captures' constructors.
  bool mayCopy = type->isBlockPointerType() && expr->IgnoreParenImpCasts() != inspected;
  if (isMovedFrom || mayCopy || types.ownershipOf(expr) == Ownership::Weak ||
      types.ownershipOf(type) == Ownership::Weak)
    release();
}

/// For an operand that, if it is a block, stays where it is.
void TimelineWalk::inspect(const Expr *expr) {
  llvm::SaveAndRestore operand(inspected, expr->isPRValue() ? expr->IgnoreParenImpCasts() : nullptr);
  expression(expr);
}

void TimelineWalk::store(const BinaryOperator *assignment) {
  const Expr *target = assignment->getLHS()->IgnoreParens();
  expression(assignment->getRHS());
  const auto *name = dyn_cast<DeclRefExpr>(target);
  if (Local *local = name ? localOf(name->getDecl()) : nullptr) {
    local->lastUse = now;
    local->stores.push_back(now++);
    // As plain C++, `p = p` would draw a warning.
    local->isExposed |= variableReadBy(assignment->getRHS()) == name->getDecl();
    return;
  }
  place(target, Use::Change);
  // A weak store can tell another thread how far this one has come.
  if (types.ownershipOf(target) != Ownership::Unretained || (!isDialect && !name)) release();
}

void TimelineWalk::call(const CallExpr *node) {
  Moment begin = now++;
  Step step = stepOfCall(node);
  const FunctionDecl *target = step.target();
  bool appends = target && callees.of(target, code).appends;
  bool takesBlocksAsTheyAre =
      target && types.isDialect(target) && target->getTemplatedKind() == FunctionDecl::TK_NonTemplate;
  expression(node->getCallee());
  for (const Expr *argument : node->arguments()) {
    if (appends && argument->isLValue())
      place(argument, Use::Read);
    else if (takesBlocksAsTheyAre)
      inspect(argument);
    else
      expression(argument);
    // An out-parameter's value is stored back after the call.
    QualType type = argument->getType();
    if (isDialect &&
        ((type->isPointerType() && types.isManaged(type->getPointeeType())) || countedAddressIn(argument, types)))
      release();
  }
  const FunctionDecl *definition = perform(step);
  if (target && node->isPRValue() && types.isManaged(node->getType())) {
    bool isDialectCallee = types.isDialect(definition ? definition : target);
    bool mayGiveSlot = types.isLibraryTemplate(target) && resultRuleOf(target, types) != Rule::Address;
    if (mayGiveSlot || (isDialectCallee && !claims)) release();
    if (conventionOf(target, types).returnsRetained) create(node);
  }
  if (definition && isLowered && claims) timeline.calls.push_back({node, definition, {begin, now}, {}});
}

void TimelineWalk::create(const Expr *object) {
  if (object == returned && isDialect)
    timeline.returnsNewObject = true;
  else
    release();
}

/// Notes the locals that a closure's body uses. It runs at some other time, and has a timeline of its own.
void TimelineWalk::captured(const Stmt *node, bool mayRefer) {
  if (!node) return;
  const Stmt *operand = isCast(node, CK_LValueToRValue) ? withoutNoOps(cast<CastExpr>(node)->getSubExpr()) : node;
  if (const auto *name = dyn_cast<DeclRefExpr>(operand)) {
    if (localOf(name->getDecl())) place(name, !mayRefer ? Use::Read : operand == node ? Use::Change : Use::Alias);
    return;
  }
  if (const auto *block = dyn_cast<BlockExpr>(node)) captured(block->getBody(), mayRefer);
  for (const Stmt *child : node->children()) captured(child, mayRefer);
}

void TimelineWalk::blockLiteral(const BlockExpr *node) {
  captured(node->getBody(), false);
  auto runsNoCode = [&](const Captured &capture) {
    if (!capture.variable) return true;
    QualType type = capture.variable->getType();
    if (capture.kind == Captured::Shared || type.isVolatileQualified()) return false;
    return isCapturedAsBits(capture, unit) ||
           (types.isManaged(type) && type->isPointerType() && types.ownershipOf(capture.variable) != Ownership::Weak);
  };
  bool isOnlyReturned =
      node == returned && isDialect && !code->isTemplated() && llvm::all_of(capturesOf(node), runsNoCode);
  if (isOnlyReturned)
    timeline.returnsNewObject = timeline.throws = true;
  else
    runUnknownCode();
  endings.push_back({nullptr, timeline.blocks.size(), {}});
  timeline.blocks.push_back({isLowered ? node : nullptr, {statementBegin, 0}, isOnlyReturned});
}

void TimelineWalk::lambda(const LambdaExpr *node) {
  bool mayRefer = node->getCaptureDefault() == LCD_ByRef;
  for (auto [capture, init] : llvm::zip(node->captures(), node->capture_inits())) {
    bool refers = capture.getCaptureKind() == LCK_ByRef && !node->isInitCapture(&capture);
    mayRefer |= refers;
    if (!refers)
      expression(init);
    else if (init && localOf(capture.getCapturedVar()))
      place(init, Use::Alias);
  }
  captured(node->getBody(), mayRefer);
}

void TimelineWalk::operands(const Expr *node) {
  if (const auto *invocation = dyn_cast<CallExpr>(node)) return call(invocation);
  const auto *allocation = dyn_cast<CXXNewExpr>(node);
  if (const auto *closure = dyn_cast<LambdaExpr>(node)) {
    lambda(closure);
  } else if (const auto *block = dyn_cast<BlockExpr>(node)) {
    blockLiteral(block);
  } else if (onlyInspects(node)) {
    for (const Stmt *child : node->children()) inspect(cast<Expr>(child));
  } else if (const auto *statements = dyn_cast<StmtExpr>(node)) {
    llvm::SaveAndRestore inside(isInStatementExpression, true);
    statement(statements->getSubStmt());
    release();
  } else if (const auto *name = dyn_cast<DeclRefExpr>(node)) {
    // The first use on a thread may run its initialiser.
    const auto *global = dyn_cast<VarDecl>(name->getDecl());
    if (global && global->getTLSKind() == VarDecl::TLS_Dynamic) runUnknownCode();
  } else {
    llvm::SaveAndRestore object(built, allocation ? allocation->getInitializer() : built);
    auto visit = [&](const Stmt *operand) { expression(dyn_cast<Expr>(operand)); };
    forEachOperand(node, visit);
    llvm::SaveAndRestore elsewhere(isLowered, false);
    forEachUnwrittenOperand(node, visit);
  }

  for (const Step &step : ownStepsOf(node)) perform(step);
  if (allocation && types.isManaged(node->getType())) create(node);
  if (const auto *temporary = dyn_cast<MaterializeTemporaryExpr>(node); temporary && temporary->getExtendingDecl()) {
    Step end = stepToDestroy(temporary->getType());
    perform(end);
    endings.emplace_back().step.push_back(end);
  }
  const auto *written = dyn_cast<CStyleCastExpr>(node);
  // `__bridge_transfer` makes a +1 value.
  bool bridges =
      written && types.isManaged(written->getType()) && !types.isManaged(written->getSubExprAsWritten()->getType());
  bool makesBlock = isa<ExplicitCastExpr>(node) && node->getType()->isBlockPointerType();
  if (bridges || untypedCallIn(node, types) || makesBlock || isa<AtomicExpr, CXXPseudoDestructorExpr>(node)) release();
}

void TimelineWalk::expression(const Expr *expr) {
  if (!expr) return;
  QualType type = expr->getType();
  const auto *binary = dyn_cast<BinaryOperator>(expr);
  bool isPlace = !type.isNull() && expr->isGLValue() && types.isManaged(type);
  if (isCast(expr, CK_LValueToRValue))
    read(cast<CastExpr>(expr)->getSubExpr());
  else if (const auto *full = dyn_cast<FullExpr>(expr))
    return expression(full->getSubExpr());
  else if (isPlace)
    place(expr, type.isConstQualified() ? Use::Lend : Use::Change);
  else if (isCast(expr, CK_ToVoid))
    discard(cast<CastExpr>(expr)->getSubExpr());
  else
    operands(expr);

  if (type.isNull() || expr->isTypeDependent()) return runUnknownCode();
  bool changes = (binary && binary->isAssignmentOp()) ||
                 (isa<UnaryOperator>(expr) && cast<UnaryOperator>(expr)->isIncrementDecrementOp());
  QualType changed = changes ? cast<Expr>(*expr->child_begin())->getType() : QualType();
  if (changes && (changed.isVolatileQualified() || changed->isAtomicType())) release();
  // Clang sees no destructor in a class whose only owners are pointers. The object that `new` builds is no temporary.
  if (expr->isPRValue() && type->isRecordType() && expr != built && types.holdsSlots(type)) release();
}

void TimelineWalk::discard(const Expr *expr) {
  if (!expr) return;
  const auto *full = dyn_cast<FullExpr>(expr);
  const Expr *inner = (full ? full->getSubExpr() : expr)->IgnoreParens();
  if (const auto *comma = dyn_cast<BinaryOperator>(inner); comma && comma->isCommaOp() && !comma->isTypeDependent()) {
    discard(comma->getLHS());
    return discard(comma->getRHS());
  }
  if (inner->getType().isNull() || !inner->isGLValue() || !types.isManaged(inner->getType()) ||
      inner->isTypeDependent())
    return expression(expr);
  const auto *assignment = dyn_cast<BinaryOperator>(inner);
  if (assignment && assignment->getOpcode() == BO_Assign)
    store(assignment);
  else
    place(inner, Use::Read);
}

} // namespace arc::rewriter
