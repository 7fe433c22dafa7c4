#include "lowering/statements/jumps.h"

#include "lowering/expressions/values.h"
#include "lowering/shortcuts.h"
#include "lowering/statements/named-values.h"
#include "lowering/templates/dependent-calls.h"
#include "lowering/templates/evidence.h"

using namespace clang;

namespace arc::rewriter {
namespace {

Exit &addExit(Context &cx, const Stmt *statement, const Placement &placement, Exit begun = {}) {
  Exit &exit = cx.frame->exits.exits.emplace_back(std::move(begun));
  exit.from = cx.frame->exits.cleanups.top();
  exit.statement = spanOfStatement(cx, statement);
  exit.placement = placement;
  exit.edit = cx.draft.reserve(exit.statement);
  return exit;
}

void checkEntry(const Context &cx, SourceRange jump, CleanupIndex from, CleanupIndex to) {
  const Cleanup *entered = cx.frame->exits.cleanups.findEntered(from, to);
  if (!entered) return;
  bool isPool = entered->kind == Cleanup::Kind::PoolPop;
  Diagnostic &error = cx.unit.report(Problem::JumpIntoScope, jump,
                                     isPool ? "cannot jump into a pool"
                                            : "cannot jump past a declaration that owns an object; put it in braces");
  error.notes.push_back(
      {cx.tokens.rangeOf(entered->declaration), isPool ? "the pool begins here" : "the jump passes this"});
}

bool isLiteral(const Expr *value) {
  value = value->IgnoreParenImpCasts();
  if (const auto *unary = dyn_cast<UnaryOperator>(value))
    return unary->getOpcode() == UO_Minus && isLiteral(unary->getSubExpr());
  const auto *name = dyn_cast<DeclRefExpr>(value);
  const auto *list = dyn_cast<InitListExpr>(value);
  return isa<IntegerLiteral, FloatingLiteral, CharacterLiteral, StringLiteral, CXXBoolLiteralExpr,
             CXXNullPtrLiteralExpr, GNUNullExpr>(value) ||
         (name && isa<EnumConstantDecl, FunctionDecl>(name->getDecl())) || (list && list->getNumInits() == 0);
}

/// A variable that `return` may move from.
bool isMovableLocal(const Context &cx, const Expr *value) {
  const auto *name = dyn_cast<DeclRefExpr>(value->IgnoreUnlessSpelledInSource());
  const auto *variable = name && !isa<ParenExpr>(value) ? dyn_cast<VarDecl>(name->getDecl()) : nullptr;
  return variable && variable->hasLocalStorage() && variable->getDeclContext() == cx.frame->declaration &&
         !variable->hasAttr<BlocksAttr>() && !variable->getType()->isReferenceType();
}

bool mayReturnObject(const Context &cx, const Expr *value) {
  const auto *function = dyn_cast<FunctionDecl>(cx.frame->declaration);
  bool isViewed = function && function->isTemplated() && returnsView(function, cx.types);
  if (cx.isManual || !(isViewed || mayBeManaged(cx.frame->resultType))) return false;
  if (function && !factsOf(cx, function).has(Fact::Managed)) return false;
  const auto *list = dyn_cast<InitListExpr>(value);
  if (!list) return cx.types.isManaged(value->getType()) || (value->isTypeDependent() && servesManaged(cx, value));
  if (list->getNumInits() == 1 && !isNull(cx, list->getInit(0)))
    cx.refuse(list->getSourceRange(), "an instance returns an object here, which braces would hide; remove them");
  return false;
}

ExitForm lowerGenericResult(Context &cx, const Expr *value, Exit &exit) {
  bool isLocal = value->isTypeDependent() && isMovableLocal(cx, value) &&
                 cx.types.ownershipOf(value) != Ownership::Weak && cx.instantiations.passingsOf(value).empty();
  bool refers = cx.frame->resultType->isReferenceType() && !(value->isTypeDependent() && isa<DeclRefExpr>(value));
  bool isManaged = cx.types.isManaged(value->getType());
  lowerOperand(cx, value, refers ? Demand::Reference : isManaged ? Demand::Convertible : Demand::Target);
  if (Excuse why = isLocal ? cx.optimizer.whyMovedInAllInstances(value) : Excuse(); !why.empty()) {
    drop(cx, Call::Retain, cx.spanOf(value), "it is returned", why);
    exit.takesLocal = true;
  }
  return isLocal ? ExitForm::GenericLocal : ExitForm::Generic;
}

bool isComma(const Expr *value) {
  const auto *binary = dyn_cast<BinaryOperator>(value->IgnoreImplicit());
  return binary && binary->isCommaOp();
}

ExitForm lowerResult(Context &cx, const Expr *value, Exit &exit) {
  const FunctionResult &result = cx.frame->exits.result;
  QualType type = cx.frame->resultType;
  if (result.isObject) {
    const auto *list = dyn_cast<InitListExpr>(value->IgnoreImplicit());
    if (list && list->getNumInits()) value = list->getInit(0);
    if (isComma(value)) cx.respell(cx.spanOf(value), spell::parenthesized);
    if (std::optional<ExitForm> form = lowerShortResult(cx, value, exit)) return *form;
    return handOver(cx, value, lowerToKeep(cx, value), exit);
  }
  if (mayReturnObject(cx, value)) return lowerGenericResult(cx, value, exit);
  lowerOperand(cx, value, type->isReferenceType() ? Demand::Reference : Demand::Exact);
  if (const auto *function = dyn_cast<FunctionDecl>(cx.frame->declaration);
      function && cx.counts() && cx.types.isManaged(type.getNonReferenceType()) && returnsView(function, cx.types))
    cx.wrapIn(Shim::Unwrap, cx.spanOf(value));
  if (type->isVoidType()) return ExitForm::Void;
  if (type->isDependentType() || !type->isScalarType() || type->isUndeducedType() || value->isTypeDependent())
    return ExitForm::InPlace;
  if (isLiteral(value)) return ExitForm::Constant;
  const Expr *written = value->IgnoreUnlessSpelledInSource();
  return written->getType()->isScalarType() && !isa<InitListExpr>(written) ? ExitForm::Scalar : ExitForm::InPlace;
}

} // namespace

void lowerReturn(Context &cx, const ReturnStmt *statement, const Placement &placement) {
  const Expr *value = statement->getRetValue();
  Exit begun;
  NamedValues named(cx, value);
  ExitForm form = begun.form = value ? lowerResult(cx, value, begun) : ExitForm::Jump;
  named.finish(form > ExitForm::Constant && form < ExitForm::InPlace);
  Exit &exit = addExit(cx, statement, placement, std::move(begun));
  exit.endings = std::exchange(cx.site->endings, {});
  exit.isReturn = true;
  exit.isInLibraryMacro = form <= ExitForm::Constant && cx.types.isInLibraryMacro(statement->getReturnLoc(), cx.ast);
  if (!value) return;
  Span span{exit.statement.begin + 1, exit.statement.last()};
  if (cx.frame->exits.result.isObject && form != ExitForm::Constant && cx.tokens.is(span.begin, "{"))
    span = {span.begin + 1, span.last()};
  exit.value = isComma(value) && !cx.frame->exits.result.isObject ? spell::parenthesized(span) : Text{span};
  exit.hasTemporaries = !cx.site->temporaries.empty();
  exit.mayBeVoid = cx.frame->resultType->isDependentType() && value->isTypeDependent() && !isa<InitListExpr>(value);
  exit.isMovable =
      isMovableLocal(cx, value) && !cx.types.isManaged(value->getType()) && !value->getType()->isScalarType();
}

void lowerJump(Context &cx, const Stmt *statement, const Placement &placement) {
  Frame &frame = *cx.frame;
  if (const auto *computed = dyn_cast<IndirectGotoStmt>(statement)) {
    frame.computedGoto = statement;
    return void(lower(cx, computed->getTarget(), Demand::Exact));
  }
  Exit &exit = addExit(cx, statement, placement);
  const std::vector<CleanupIndex> &targets = isa<BreakStmt>(statement) ? frame.breakTargets : frame.continueTargets;
  if (const auto *jump = dyn_cast<GotoStmt>(statement))
    frame.gotos.emplace_back(frame.exits.exits.size() - 1, jump);
  else if (targets.empty())
    cx.refuse(statement->getSourceRange(), "a jump out of a loop's own header is not supported");
  else
    exit.to = targets.back();
}

void lowerLoopBody(Context &cx, const Stmt *body, TokenIndex owner, Prologue prologue) {
  Frame &frame = *cx.frame;
  frame.breakTargets.push_back(frame.exits.cleanups.top());
  frame.continueTargets.push_back(frame.exits.cleanups.top());
  lowerBranch(cx, body, owner, prologue);
  frame.breakTargets.pop_back();
  frame.continueTargets.pop_back();
}

void lowerSwitchBody(Context &cx, const Stmt *body, TokenIndex owner) {
  Frame &frame = *cx.frame;
  frame.breakTargets.push_back(frame.exits.cleanups.top());
  frame.switches.push_back(frame.exits.cleanups.top());
  lowerBranch(cx, body, owner);
  frame.breakTargets.pop_back();
  frame.switches.pop_back();
}

void enterLabels(Context &cx, const Stmt *statement) {
  Frame &frame = *cx.frame;
  while (true) {
    if (const auto *label = dyn_cast<LabelStmt>(statement)) {
      frame.labels[label->getDecl()] = frame.exits.cleanups.top();
      statement = label->getSubStmt();
    } else if (const auto *option = dyn_cast<SwitchCase>(statement)) {
      checkEntry(cx, option->getKeywordLoc(), frame.switches.back(), frame.exits.cleanups.top());
      statement = option->getSubStmt();
    } else {
      return;
    }
  }
}

void resolveGotos(Context &cx) {
  Frame &frame = *cx.frame;
  const CleanupStack &cleanups = frame.exits.cleanups;
  for (auto [index, jump] : frame.gotos) {
    Exit &exit = frame.exits.exits[index];
    CleanupIndex label = frame.labels.lookup(jump->getLabel());
    checkEntry(cx, jump->getSourceRange(), exit.from, label);
    exit.to = cleanups.commonState(exit.from, label);
  }
  for (CleanupIndex index = 1; frame.computedGoto && index < cleanups.size(); ++index)
    if (cleanups[index].kind != Cleanup::Kind::Destructor && cleanups[index].kind != Cleanup::Kind::Shadow)
      return cx.refuse(frame.computedGoto->getSourceRange(), "a computed goto cannot be used in a function that has "
                                                             "owning variables, pools or finally");
}

} // namespace arc::rewriter
