#include "lowering/jumps.h"

#include "lowering/shortcuts.h"
#include "lowering/templates.h"
#include "lowering/values.h"

using namespace clang;

namespace arc::rewriter {
namespace {

Exit &addExit(Context &cx, const Stmt *statement, const Placement &placement) {
  Exit &exit = cx.function->exits.exits.emplace_back();
  exit.from = cx.function->exits.cleanups.top();
  exit.statement = spanOfStatement(cx, statement);
  exit.placement = placement;
  exit.edit = cx.draft.reserve(exit.statement);
  return exit;
}

void checkEntry(const Context &cx, SourceRange jump, CleanupIndex from, CleanupIndex to) {
  const Cleanup *entered = cx.function->exits.cleanups.findEntered(from, to);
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
  return variable && variable->hasLocalStorage() && variable->getDeclContext() == cx.function->declaration &&
         !variable->hasAttr<BlocksAttr>() && !variable->getType()->isReferenceType();
}

bool mayReturnObject(const Context &cx, const Expr *value) {
  QualType result = cx.function->resultType;
  if (cx.isManual || !mayBeManaged(result) || isa<InitListExpr>(value)) return false;
  if (cx.types.isManaged(value->getType())) return true;
  return value->isTypeDependent() && servesManaged(cx, value);
}

bool isComma(const Expr *value) {
  const auto *binary = dyn_cast<BinaryOperator>(value->IgnoreImplicit());
  return binary && binary->isCommaOp();
}

ExitForm lowerResult(Context &cx, const Expr *value, std::optional<Move> &move) {
  const FunctionResult &result = cx.function->exits.result;
  QualType type = cx.function->resultType;
  if (result.isObject) {
    const auto *list = dyn_cast<InitListExpr>(value->IgnoreImplicit());
    if (list && list->getNumInits()) value = list->getInit(0);
    if (isComma(value)) cx.wrapIn("", cx.spanOf(value));
    if (std::optional<ExitForm> form = lowerShortResult(cx, value, move)) return *form;
    return handOver(cx, value, lowerToKeep(cx, value));
  }
  if (mayReturnObject(cx, value)) {
    bool isLocal =
        value->isTypeDependent() && isMovableLocal(cx, value) && cx.types.ownershipOf(value) != Ownership::Weak;
    lower(cx, value, cx.types.isManaged(value->getType()) ? Demand::Convertible : Demand::Target);
    return isLocal ? ExitForm::GenericLocal : ExitForm::Generic;
  }
  lower(cx, value, type->isReferenceType() ? Demand::Reference : Demand::Exact);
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
  std::optional<Move> move;
  ExitForm form = value ? lowerResult(cx, value, move) : ExitForm::Jump;
  Exit &exit = addExit(cx, statement, placement);
  exit.form = form;
  exit.move = std::move(move);
  exit.isReturn = true;
  if (!value) return;
  Span span{exit.statement.begin + 1, exit.statement.last()};
  if (cx.function->exits.result.isObject && form != ExitForm::Constant && cx.tokens.is(span.begin, "{"))
    span = {span.begin + 1, span.last()};
  exit.value = isComma(value) && !cx.function->exits.result.isObject ? Text{"(", span, ")"} : Text{span};
  exit.hasTemporaries = cx.site->hasTemporaries;
  exit.isMovable =
      isMovableLocal(cx, value) && !cx.types.isManaged(value->getType()) && !value->getType()->isScalarType();
}

void lowerJump(Context &cx, const Stmt *statement, const Placement &placement) {
  Function &function = *cx.function;
  if (const auto *computed = dyn_cast<IndirectGotoStmt>(statement)) {
    function.computedGoto = statement;
    return void(lower(cx, computed->getTarget(), Demand::Exact));
  }
  Exit &exit = addExit(cx, statement, placement);
  const std::vector<CleanupIndex> &targets =
      isa<BreakStmt>(statement) ? function.breakTargets : function.continueTargets;
  if (const auto *jump = dyn_cast<GotoStmt>(statement))
    function.gotos.emplace_back(function.exits.exits.size() - 1, jump);
  else if (targets.empty())
    cx.refuse(statement->getSourceRange(), "a jump out of a loop's own header is not supported");
  else
    exit.to = targets.back();
}

void lowerLoopBody(Context &cx, const Stmt *body, TokenIndex owner, Prologue prologue) {
  Function &function = *cx.function;
  function.breakTargets.push_back(function.exits.cleanups.top());
  function.continueTargets.push_back(function.exits.cleanups.top());
  lowerBranch(cx, body, owner, prologue);
  function.breakTargets.pop_back();
  function.continueTargets.pop_back();
}

void lowerSwitchBody(Context &cx, const Stmt *body, TokenIndex owner) {
  Function &function = *cx.function;
  function.breakTargets.push_back(function.exits.cleanups.top());
  function.switches.push_back(function.exits.cleanups.top());
  lowerBranch(cx, body, owner);
  function.breakTargets.pop_back();
  function.switches.pop_back();
}

void enterLabels(Context &cx, const Stmt *statement) {
  Function &function = *cx.function;
  while (true) {
    if (const auto *label = dyn_cast<LabelStmt>(statement)) {
      function.labels[label->getDecl()] = function.exits.cleanups.top();
      statement = label->getSubStmt();
    } else if (const auto *option = dyn_cast<SwitchCase>(statement)) {
      checkEntry(cx, option->getKeywordLoc(), function.switches.back(), function.exits.cleanups.top());
      statement = option->getSubStmt();
    } else {
      return;
    }
  }
}

void resolveGotos(Context &cx) {
  Function &function = *cx.function;
  const CleanupStack &cleanups = function.exits.cleanups;
  for (auto [index, jump] : function.gotos) {
    Exit &exit = function.exits.exits[index];
    CleanupIndex label = function.labels.lookup(jump->getLabel());
    checkEntry(cx, jump->getSourceRange(), exit.from, label);
    exit.to = cleanups.commonState(exit.from, label);
  }
  for (CleanupIndex index = 1; function.computedGoto && index < cleanups.size(); ++index)
    if (cleanups[index].kind != Cleanup::Kind::Destructor && cleanups[index].kind != Cleanup::Kind::Shadow)
      return cx.refuse(function.computedGoto->getSourceRange(), "a computed goto cannot be used in a function that has "
                                                                "owning variables, pools or finally");
}

} // namespace arc::rewriter
