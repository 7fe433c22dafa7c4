#include "lowering/statements/statements.h"

#include "lowering/exceptions/tries.h"
#include "lowering/expressions/initializers.h"
#include "lowering/expressions/values.h"
#include "lowering/statements/declarations.h"
#include "lowering/statements/jumps.h"
#include "lowering/statements/lines.h"
#include "lowering/statements/named-values.h"
#include "lowering/statements/range-for.h"
#include "lowering/statements/variables.h"
#include "lowering/templates/evidence.h"

#include <llvm/ADT/TypeSwitch.h>

using namespace clang;

namespace arc::rewriter {
namespace {

/// Whether a jump from outside can land in it.
bool hasLabel(const Stmt *node, bool countsCases = true) {
  if (!node || isa<Expr>(node)) return false;
  return isa<LabelStmt>(node) || (countsCases && isa<SwitchCase>(node)) ||
         llvm::any_of(node->children(),
                      [&](const Stmt *child) { return hasLabel(child, countsCases && !isa<SwitchStmt>(node)); });
}

bool mayBeEntered(const Context &cx, const Stmt *node) {
  return (cx.frame->names.hasGoto() || !cx.frame->switches.empty()) && hasLabel(node);
}

/// Nothing may stand between `[[fallthrough]]` and the next label.
bool endsInFallthrough(const Stmt *statement) {
  if (!statement) return false;
  statement = withoutLabels(statement);
  if (const auto *compound = dyn_cast<CompoundStmt>(statement)) return endsInFallthrough(compound->body_back());
  if (const auto *choice = dyn_cast<IfStmt>(statement))
    return endsInFallthrough(choice->getThen()) || endsInFallthrough(choice->getElse());
  const auto *attributed = dyn_cast<AttributedStmt>(statement);
  return attributed && hasSpecificAttr<FallThroughAttr>(attributed->getAttrs());
}

/// The scope's last calls are appended to `last`.
void endScope(Context &cx, Scope scope, const Stmt *body, Span last, Break line, TokenIndex end) {
  FunctionExits &exits = cx.frame->exits;
  EditIndex edit = cx.draft.reserve(last);
  if (exits.cleanups.top() != scope.cleanups && canComplete(cx, body)) {
    Exit &exit = exits.exits.emplace_back();
    exit.form = endsInFallthrough(body) ? ExitForm::InPlace : ExitForm::ScopeEnd;
    exit.from = exits.cleanups.top();
    exit.to = scope.cleanups;
    exit.statement = last;
    exit.placement.line = line;
    exit.edit = edit;
  }
  cx.frame->closeScope(cx, scope, end);
}

void lowerPool(Context &cx, const IfStmt *pool) {
  Span word = only(cx.tokenAt(pool->getIfLoc()));
  const auto *body = dyn_cast<CompoundStmt>(poolBodyOf(pool));
  if (!body) return cx.refuse(word, "the body of a pool must be in braces");
  cx.draft.replace(word, spell::remark(cx.tokens[word.begin].text));
  lowerCompound(cx, body, [&](EditIndex edit, Break line) {
    std::string token = cx.frame->names.fresh("pool");
    CallName push = cx.draft.operation(Call::PoolPush, word, token, "the pool begins");
    cx.draft[push].site = cx.tokens[cx.tokenAt(body->getLBracLoc())].range.end;
    cx.draft.edits[edit].text += {line, spell::poolToken(token, push)};
    pushCleanup(cx, Cleanup::Kind::PoolPop, token, word, edit, line, push.operation);
  });
}

/// An expression or declaration in the parentheses of a statement.
void lowerHeader(Context &cx, const Stmt *part, Demand demand) {
  cx.site->destructibleTemporary = nullptr;
  if (const auto *declarations = dyn_cast_or_null<DeclStmt>(part))
    lowerDeclarations(cx, {declarations->decl_begin(), declarations->decl_end()}, Position::Header, cx.site->line);
  else
    lower(cx, cast_or_null<Expr>(part), demand);
}

template <class Statement> void lowerCondition(Context &cx, const Statement *statement) {
  const Stmt *variable = statement->getConditionVariableDeclStmt();
  lowerHeader(cx, variable ? variable : statement->getCond(), Demand::Convertible);
}

/// A block literal in a loop's condition or increment ends with the round, and so before the next test.
template <class Loop> void lowerRound(Context &cx, const Loop *loop, const Expr *increment) {
  const CleanupStack &cleanups = cx.frame->exits.cleanups;
  CleanupIndex outside = cleanups.top();
  if (!increment || !hoistConditionVariable(cx, loop->getConditionVariable())) lowerCondition(cx, loop);
  lowerHeader(cx, increment, Demand::Discarded);
  std::vector<std::string> frames;
  for (CleanupIndex at = cleanups.top(); at != outside; at = cleanups[at].outer)
    if (cleanups[at].kind == Cleanup::Kind::DestroyBlock) frames.push_back(cleanups[at].variable);
  if (frames.empty()) return;
  const VarDecl *variable = loop->getConditionVariable();
  if (const Expr *test = variable ? scalarIn(variable->getInit()) : loop->getCond()) {
    Text first = spell::destroyFramesBefore(frames, cx.spanOf(test));
    cx.draft.replace(cx.spanOf(test), variable ? spell::parenthesized(first) : first);
  } else if (!variable) {
    cx.draft.wrap(spell::destroyFramesBefore(frames, {}), only(cx.spanOf(increment).begin - 1), {});
  }
}

/// g++ destroys the condition's variable before the increment. One that cannot be hoisted needs the increment moved.
void keepThroughIncrement(Context &cx, const ForStmt *loop) {
  const VarDecl *variable = loop->getConditionVariable();
  if (!variable || !loop->getInc() || !cx.counts()) return;
  QualType type = variable->getType();
  if (cx.types.isManaged(type) || !(servesManaged(cx, variable) || cx.types.holdsSlots(type))) return;
  Span rest{cx.spanOf(loop->getInc()).begin, spanOfStatement(cx, loop).end};
  cx.draft.replace(rest, spell::incrementInBody(cx.site->line, cx.frame->names.fresh("stepped"), rest));
}

const Stmt *initStatementOf(const Stmt *statement) {
  return llvm::TypeSwitch<const Stmt *, const Stmt *>(statement)
      .Case<IfStmt, SwitchStmt, ForStmt, CXXForRangeStmt>([](const auto *control) { return control->getInit(); })
      .Default([](const Stmt *) { return nullptr; });
}

/// Everything after the init-statement.
void lowerControl(Context &cx, const Stmt *statement, TokenIndex anchor) {
  if (const auto *choice = dyn_cast<IfStmt>(statement)) {
    bool runsFirst = !choice->getInit() && !choice->getConditionVariable() && !choice->isConstexpr();
    NamedValues named(cx, runsFirst && !mayBeEntered(cx, choice) ? choice->getCond() : nullptr);
    lowerCondition(cx, choice);
    named.finish(false);
    lowerBranch(cx, choice->getThen(), anchor);
    if (choice->getElse()) lowerBranch(cx, choice->getElse(), anchor);
  } else if (const auto *selection = dyn_cast<SwitchStmt>(statement)) {
    lowerCondition(cx, selection);
    lowerSwitchBody(cx, selection->getBody(), anchor);
  } else if (const auto *loop = dyn_cast<WhileStmt>(statement)) {
    lowerRound(cx, loop, nullptr);
    lowerLoopBody(cx, loop->getBody(), anchor);
  } else if (const auto *repetition = dyn_cast<DoStmt>(statement)) {
    lowerLoopBody(cx, repetition->getBody(), anchor);
    lowerHeader(cx, repetition->getCond(), Demand::Convertible);
  } else if (const auto *counted = dyn_cast<ForStmt>(statement)) {
    lowerRound(cx, counted, counted->getInc());
    lowerLoopBody(cx, counted->getBody(), anchor);
    keepThroughIncrement(cx, counted);
  } else {
    lowerRangeFor(cx, cast<CXXForRangeStmt>(statement), anchor);
  }
}

/// What is hoisted out of a control statement's header ends with that statement.
void lowerControlInScope(Context &cx, const Stmt *statement, const Placement &placement) {
  Scope scope = cx.frame->openScope();
  bool isElseIf = placement.owner && isa<IfStmt>(statement) && placement.line.levels > 0;
  const Stmt *init = initStatementOf(statement);
  lowerHeader(cx, init, Demand::Discarded);
  bool initHasCleanups = scope.cleanups != cx.frame->exits.cleanups.top();
  Text beforeInit = initHasCleanups ? std::exchange(cx.site->hoisted, {}) : Text();
  lowerControl(cx, statement, isElseIf ? *placement.owner : cx.tokenAt(statement->getBeginLoc()));
  if (scope.cleanups == cx.frame->exits.cleanups.top() && scope.variables == cx.frame->live.size()) return;
  Span span = spanOfStatement(cx, statement);
  bool hasCleanups = scope.cleanups != cx.frame->exits.cleanups.top();
  cx.frame->closeScope(cx, scope, span.last());
  if (!hasCleanups || (beforeInit.empty() && cx.site->hoisted.empty())) return;
  Text hoisted = std::exchange(cx.site->hoisted, {}), inside{hoisted, span};
  if (initHasCleanups && !hoisted.empty()) {
    // The init-statement's variables must outlive what is hoisted from the rest, so it moves out too.
    Span moved = spanOfStatement(cx, init);
    inside = {moved,
              placement.line,
              hoisted,
              Span{span.begin, moved.begin},
              isa<ForStmt>(statement) ? spell::emptyInitStatement() : Text(),
              Span{moved.end, span.end}};
  }
  cx.draft.replace(span, spell::indentedScope(placement.line, {beforeInit, inside}));
}

void lowerExpressionStatement(Context &cx, const Expr *expr) {
  NamedValues named(cx, expr);
  lower(cx, expr, Demand::Discarded);
  named.finish(true);
}

void lowerDeclarationStatement(Context &cx, const DeclStmt *declarations, Break line) {
  const auto *variable = declarations->isSingleDecl() ? dyn_cast<VarDecl>(declarations->getSingleDecl()) : nullptr;
  bool runsFirst = variable && variable->hasLocalStorage() && !variable->isConstexpr() &&
                   !isa<DecompositionDecl>(variable) && !variable->getType()->isDependentType() &&
                   !variable->getType()->isVariablyModifiedType() && !extendsTemporary(cx, variable);
  // No jump can pass its initialiser.
  if (runsFirst) cx.site->isBeforeLabel = false;
  NamedValues named(cx, runsFirst ? variable->getInit() : nullptr, variable);
  lowerDeclarations(cx, {declarations->decl_begin(), declarations->decl_end()}, Position::Statement, line);
  named.finish(true);
}

void lowerUnlabelled(Context &cx, const Stmt *statement, const Placement &placement) {
  if (const auto *compound = dyn_cast<CompoundStmt>(statement))
    lowerCompound(cx, compound);
  else if (const auto *expr = dyn_cast<Expr>(statement))
    lowerExpressionStatement(cx, expr);
  else if (const auto *declarations = dyn_cast<DeclStmt>(statement))
    lowerDeclarationStatement(cx, declarations, placement.line);
  else if (poolBodyOf(statement))
    lowerPool(cx, cast<IfStmt>(statement));
  else if (isa<IfStmt, SwitchStmt, WhileStmt, DoStmt, ForStmt, CXXForRangeStmt>(statement))
    lowerControlInScope(cx, statement, placement);
  else if (const auto *attempt = dyn_cast<CXXTryStmt>(statement))
    lowerTry(cx, attempt, placement.line);
  else if (const auto *result = dyn_cast<ReturnStmt>(statement))
    lowerReturn(cx, result, placement);
  else if (isa<BreakStmt, ContinueStmt, GotoStmt, IndirectGotoStmt>(statement))
    lowerJump(cx, statement, placement);
  else if (const auto *attributed = dyn_cast<AttributedStmt>(statement))
    lowerUnlabelled(cx, attributed->getSubStmt(), placement);
  else if (const auto *result = dyn_cast<CoreturnStmt>(statement))
    lower(cx, result->getOperand(), Demand::Exact);
  else if (isa<AsmStmt>(statement))
    for (const Stmt *operand : statement->children())
      lower(cx, cast<Expr>(operand), cast<Expr>(operand)->isGLValue() ? Demand::Target : Demand::Exact);
}

/// Returns whether anything was hoisted.
bool lowerStatement(Context &cx, const Stmt *statement, const Placement &placement, bool isBeforeLabel = false) {
  Site site{.line = placement.line, .canHoist = true, .hoisted = {}, .isBeforeLabel = isBeforeLabel};
  llvm::SaveAndRestore here(cx.site, &site);
  enterLabels(cx, statement);
  statement = withoutLabels(statement);
  lowerUnlabelled(cx, statement, placement);
  if (site.hoisted.empty()) return false;
  Span span{lineOf(cx, statement).anchor, spanOfStatement(cx, statement).end};
  Text text{site.hoisted, span};
  for (const Text &ending : site.endings) text += {site.line, ending};
  cx.draft.replace(span, site.needsScope ? spell::indentedScope(site.line, text) : text);
  return true;
}

bool containsBreak(const Stmt *node) {
  if (!node || isa<WhileStmt, DoStmt, ForStmt, CXXForRangeStmt, SwitchStmt, LambdaExpr>(node)) return false;
  return isa<BreakStmt>(node) || llvm::any_of(node->children(), containsBreak);
}

bool isEndless(const Context &cx, const Expr *condition, const Stmt *body) {
  bool holds = !condition;
  if (condition && !condition->isValueDependent() && !condition->EvaluateAsBooleanCondition(holds, cx.ast))
    holds = false;
  return holds && !containsBreak(body);
}

} // namespace

Span spanOfStatement(const Context &cx, const Stmt *statement) {
  Span span = cx.spanOf(statement);
  while (isa<IfStmt, SwitchStmt, WhileStmt, ForStmt, CXXForRangeStmt, LabelStmt, SwitchCase, AttributedStmt>(statement))
    for (const Stmt *child : std::exchange(statement, nullptr)->children())
      if (child) statement = child;
  if (isa<CompoundStmt, DeclStmt, NullStmt, CXXTryStmt>(statement)) return span;
  // Clang leaves some closing parentheses out of an expression's range.
  while (cx.tokens.is(span.end, ")")) ++span.end;
  if (cx.tokens.is(span.end, ";")) ++span.end;
  return span;
}

bool canComplete(const Context &cx, const Stmt *statement) {
  statement = withoutLabels(statement);
  if (const Stmt *body = poolBodyOf(statement)) return canComplete(cx, body);
  if (const auto *compound = dyn_cast<CompoundStmt>(statement))
    return compound->body_empty() || canComplete(cx, compound->body_back());
  if (const auto *choice = dyn_cast<IfStmt>(statement))
    return !choice->getElse() || canComplete(cx, choice->getThen()) || canComplete(cx, choice->getElse());
  if (const auto *loop = dyn_cast<WhileStmt>(statement)) return !isEndless(cx, loop->getCond(), loop->getBody());
  if (const auto *loop = dyn_cast<ForStmt>(statement)) return !isEndless(cx, loop->getCond(), loop->getBody());
  if (const auto *selection = dyn_cast<SwitchStmt>(statement)) {
    bool hasDefault = false;
    for (const SwitchCase *option = selection->getSwitchCaseList(); option; option = option->getNextSwitchCase())
      hasDefault |= isa<DefaultStmt>(option);
    return !hasDefault || containsBreak(selection->getBody()) || canComplete(cx, selection->getBody());
  }
  if (const auto *attempt = dyn_cast<CXXTryStmt>(statement)) {
    const CXXCatchStmt *last = attempt->getHandler(attempt->getNumHandlers() - 1);
    return canCompleteGuarded(cx, attempt) && (!isFinally(last) || canComplete(cx, last->getHandlerBlock()));
  }
  const auto *expr = dyn_cast<Expr>(statement);
  if (!expr) return !isa<ReturnStmt, BreakStmt, ContinueStmt, GotoStmt>(statement);
  const auto *call = dyn_cast<CallExpr>(expr->IgnoreImplicit());
  return !isa<CXXThrowExpr>(expr->IgnoreImplicit()) &&
         !(call && call->getDirectCallee() && call->getDirectCallee()->isNoReturn());
}

void lowerCompound(Context &cx, const CompoundStmt *compound, Prologue prologue) {
  Span braces = cx.spanOf(compound);
  Scope scope = cx.frame->openScope();
  Break line = compound->body_empty() ? Break{braces.last(), 1} : lineOf(cx, compound->body_front());
  noteSharedLines(cx, compound);
  if (prologue) prologue(cx.draft.reserve(only(braces.begin)), line);
  auto isEntered = [&](const Stmt *statement) { return mayBeEntered(cx, statement); };
  auto labelled = llvm::count_if(compound->body(), isEntered);
  for (const Stmt *statement : compound->body()) {
    Break own = lineOf(cx, statement);
    labelled -= labelled && isEntered(statement);
    lowerStatement(cx, statement, {own, std::nullopt, statement == compound->body_back()}, labelled > 0);
    if (startsLine(cx, own.anchor)) line = own;
  }
  if (cx.frame->exits.cleanups.top() == scope.cleanups) return cx.frame->closeScope(cx, scope, braces.last());
  Span last = compound->body_empty() ? only(braces.begin) : Span{braces.begin + 1, braces.last()};
  endScope(cx, scope, compound, last, line, braces.last());
  if (compound->body_empty() && !cx.tokens[braces.last()].hasSpaceBefore) cx.draft.wrap(" ", only(braces.last()), {});
}

void lowerBranch(Context &cx, const Stmt *body, TokenIndex owner, Prologue prologue) {
  if (const auto *compound = dyn_cast<CompoundStmt>(body)) return lowerCompound(cx, compound, prologue);
  Scope scope = cx.frame->openScope();
  Break own = lineOf(cx, body), line = startsLine(cx, own.anchor) ? own : Break{owner, 1};
  TokenIndex before = std::min(own.anchor, cx.tokenAt(body->getBeginLoc())) - 1;
  EditIndex opening = cx.draft.reserve(only(before));
  if (prologue) prologue(opening, line);
  bool hasPrologue = static_cast<bool>(prologue);
  std::vector<Exit> &exits = cx.frame->exits.exits;
  size_t earlierExits = exits.size();
  bool hasHoisted = lowerStatement(cx, body, {line, hasPrologue ? std::nullopt : std::optional(owner), true});
  bool declares = isa<DeclStmt>(body) || cx.frame->exits.cleanups.top() != scope.cleanups;
  if (!hasPrologue && !hasHoisted && !declares) return cx.frame->closeScope(cx, scope, before);

  Span span{before + 1, spanOfStatement(cx, body).end};
  if (exits.size() > earlierExits && exits.back().statement.begin == own.anchor) exits.back().placement.owner.reset();
  std::vector<Piece> &pieces = cx.draft.edits[opening].text.pieces;
  pieces.insert(pieces.begin() + 1, spell::openingBrace().pieces.front());
  endScope(cx, scope, body, span, line, span.last());
  cx.draft.wrap(line, span, spell::closingBrace(owner));
}

void lowerStatementExpression(Context &cx, const StmtExpr *expr) {
  if (!cx.frame) return;
  const CompoundStmt *body = expr->getSubStmt();
  llvm::SaveAndRestore inside(cx.frame->isInStatementExpression, true);
  Scope scope = cx.frame->openScope();
  // The temporaries of the expression around it are still alive.
  cx.frame->pushDestructor();
  for (const Stmt *statement : body->body()) {
    const auto *value =
        statement == body->getStmtExprResult() && !expr->getType()->isVoidType() ? dyn_cast<Expr>(statement) : nullptr;
    if (!value) lowerStatement(cx, statement, {lineOf(cx, statement), std::nullopt, false}, cx.frame->names.hasGoto());
    Site last;
    llvm::SaveAndRestore here(cx.site, &last);
    if (value && value->isTypeDependent())
      lower(cx, value, Demand::Unknown);
    else if (value)
      lowerRetained(cx, value, "the value outlives the statement expression's variables");
  }
  cx.frame->closeScope(cx, scope, cx.tokenAt(body->getRBracLoc()));
}

} // namespace arc::rewriter
