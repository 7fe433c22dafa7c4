#include "lowering/shortcuts.h"

#include "lowering/expressions/storage.h"
#include "lowering/expressions/values.h"
#include "lowering/partners.h"

using namespace clang;

namespace arc::rewriter {
namespace {

Handover handoverHere(Context &cx) { return cx.optimizer.handoverOf(dyn_cast<FunctionDecl>(cx.frame->declaration)); }

bool hasComma(const Stmt *node) {
  const auto *binary = dyn_cast_or_null<BinaryOperator>(node);
  return (binary && binary->isCommaOp()) || (node && llvm::any_of(node->children(), hasComma));
}

/// What comes before a comma must run before the cleanups.
ExitForm formOfNull(const Expr *value) { return hasComma(value) ? ExitForm::Scalar : ExitForm::Constant; }

void dropOffer(Context &cx, const Expr *value, const Excuse &why) {
  drop(cx, Call::AutoreleaseReturnValue, cx.spanOf(value), "the function returns +0", why);
}

std::string reasonToStore(const Context &cx, const Expr *target) {
  return cx.quote(cx.spanOf(target)) + " is strong: it keeps the new value and releases the old one";
}

} // namespace

OperationIndex drop(Context &cx, Call call, Span source, const std::string &reason, const Excuse &why) {
  CallName name = cx.draft.operation(call, source, cx.tokens.spell(source), reason);
  cx.draft[name].dropped = why;
  return name.operation;
}

OperationIndex dropStore(Context &cx, const Expr *assignment, const Expr *target, const Excuse &why) {
  OperationIndex store = drop(cx, Call::StoreStrong, cx.spanOf(assignment), reasonToStore(cx, target), why);
  cx.draft.plan.operations[store].subject = cx.tokens.spell(cx.spanOf(target));
  return store;
}

OperationIndex initializeBorrowed(Context &cx, const VarDecl *variable, const Expr *value) {
  lower(cx, value, variable->getType()->getContainedAutoType() ? Demand::Exact : Demand::Convertible);
  return drop(cx, Call::Retain, value ? cx.spanOf(value) : only(cx.tokenAt(variable->getLocation())),
              "`" + variable->getNameAsString() + "` is strong", cx.optimizer.whyBorrowed(variable));
}

bool lowerShortStore(Context &cx, const BinaryOperator *assignment) {
  const Expr *target = assignment->getLHS(), *value = assignment->getRHS();
  const VarDecl *variable = variableNamedBy(target);
  // A closure's copy of a borrowed variable is an owner.
  Excuse borrowed = cx.slotVariables.contains(variable) ? Excuse() : cx.optimizer.whyBorrowed(variable);
  Excuse moved = cx.optimizer.whyMoved(value);
  if (!cx.counts() || (borrowed.empty() && moved.empty())) return false;
  if (!borrowed.empty()) {
    lower(cx, value, Demand::Convertible);
    noteStore(cx, dropStore(cx, assignment, target, borrowed), target);
    return true;
  }
  Span span = cx.spanOf(assignment), slot = cx.spanOf(target);
  lowerPlace(cx, target, false);
  drop(cx, Call::Retain, cx.spanOf(value), "it is stored in " + cx.quote(slot), moved);
  CallName name = cx.draft.operation(Call::MoveStrong, span, cx.tokens.spell(slot), reasonToStore(cx, target));
  noteStore(cx, name.operation, target);
  cx.draft.replace(span, spell::store(name, cx.addressOf(target), cx.spanOf(value)));
  return true;
}

bool lowerMovedArgument(Context &cx, const Expr *argument) {
  Excuse why = cx.optimizer.whyMoved(argument);
  if (why.empty()) return false;
  Span span = cx.spanOf(argument);
  drop(cx, Call::Retain, span, "the container keeps it", why);
  cx.wrapInCall(Call::Take, span, "it is moved from, and becomes null");
  cx.wrapIn(Shim::Adopt, span);
  return true;
}

bool lowerAdoptedChoice(Context &cx, const Expr *value) {
  Excuse why = cx.optimizer.whyAdopted(value);
  if (why.empty()) return false;
  const auto *choice = cast<ConditionalOperator>(value);
  lower(cx, choice->getCond(), Demand::Convertible);
  for (const Expr *arm : {choice->getTrueExpr(), choice->getFalseExpr()})
    retain(cx, arm, lower(cx, arm, Demand::OwnedExact), "the value of `?:` is kept");
  drop(cx, Call::Retain, cx.spanOf(choice), "the value of `?:` is kept", why);
  return true;
}

Text shortCapture(Context &cx, const BlockExpr *block, const VarDecl *variable, bool isOnHeap) {
  Excuse why = isOnHeap ? cx.optimizer.whyMoved(block, variable) : cx.optimizer.whyBorrowed(block, variable);
  if (why.empty()) return {};
  Span caret = only(cx.spanOf(block).begin);
  std::string name = variable->getNameAsString();
  cx.draft.plan.operations[drop(cx, Call::Retain, caret, "the block holds `" + name + "`", why)].subject = name;
  if (!isOnHeap) return spell::initCapture(name, spell::call(Shim::Captured, name));
  CallName take = cx.draft.operation(Call::Take, caret, name, "it is moved from, and becomes null");
  return spell::initCapture(name, spell::call(Shim::Adopt, spell::call(take, name)));
}

std::optional<Value> takeKnownResult(Context &cx, const CallExpr *call, Span span, bool isManual) {
  Handover handover = cx.optimizer.handoverOf(call->getDirectCallee());
  ResultUse use = cx.optimizer.useOf(call);
  if (handover.form == Handover::Form::Offered && !use.isLent) return std::nullopt;
  std::string callee = "`" + call->getDirectCallee()->getNameAsString() + "`";
  if (!isManual) {
    Excuse why = !handover.why.empty() ? handover.why : callee + " only reads, so it lends its result";
    drop(cx, Call::RetainAutoreleasedReturnValue, span, callee + " returns +0, so the caller takes it over", why);
  }
  if (handover.form == Handover::Form::Retained) return ownedFrom(cx, OriginKind::Result, span);
  if (handover.form == Handover::Form::Offered && !isManual)
    cx.wrapInCall(Call::Borrow, span, callee + " only reads, so it is asked for its result without a reference");
  std::string reason = callee + " gives no reference, so the caller retains its result";
  if (use.unretained.empty()) return Value{Value::Kind::Owned, cx.wrapInCall(Call::Retain, span, reason).operation};
  drop(cx, Call::Retain, span, reason, use.unretained);
  return Value();
}

void borrowGenericResult(Context &cx, const Expr *call) {
  Excuse why = cx.optimizer.whyLentInAllInstances(call);
  if (why.empty()) return;
  drop(cx, Call::GenericClaim, cx.spanOf(call), "the call returns +0, so the caller takes it over", why);
  cx.wrapInCall(Call::Borrow, cx.spanOf(call),
                "the callee only reads, so it is asked for its result without a reference");
}

std::optional<ExitForm> lowerShortResult(Context &cx, const Expr *value, Exit &exit) {
  Handover handover = handoverHere(cx);
  if (handover.form == Handover::Form::Borrowed) {
    if (lower(cx, value, Demand::Exact).kind == Value::Kind::Null) return formOfNull(value);
    drop(cx, Call::Retain, cx.spanOf(value), "it is returned", handover.why);
    dropOffer(cx, value, handover.why);
    return ExitForm::Scalar;
  }
  Excuse why = cx.optimizer.whyMoved(value);
  if (why.empty()) return std::nullopt;
  const ValueDecl *variable = variableNamedBy(value);
  Span span = cx.spanOf(value);
  drop(cx, Call::Retain, span, "it is returned", why);
  CleanupIndex cleanup =
      formOf(cx, variable) == Form::Plain ? cx.frame->exits.cleanups.find(variable->getName()) : noCleanups;
  exit.move = {cleanup, cx.draft.reserve(span), why};
  return handOver(cx, value, {Value::Kind::Owned}, exit);
}

ExitForm handOver(Context &cx, const Expr *value, Value result, Exit &exit) {
  if (result.kind == Value::Kind::Null) return formOfNull(value);
  const FunctionExits &exits = cx.frame->exits;
  Handover handover = handoverHere(cx);
  bool isOffered = !exits.result.isRetained && handover.form == Handover::Form::Offered;
  bool isLast = exits.cleanups[exits.cleanups.top()].isIdle && cx.site->temporaries.empty();
  if (cx.optimizer.isOn() && isOffered && isLast && result.kind == Value::Kind::Borrowed &&
      cx.types.isManaged(value->getType()) && value->getType()->isPointerType()) {
    cx.wrapInCall(Call::Lend, cx.spanOf(value),
                  "the function returns +0: the result is retained and offered, unless the caller borrows it");
    return ExitForm::Scalar;
  }
  std::optional<OperationIndex> last = retain(cx, value, result, "it is returned").origin;
  if (last && !result.isOwned() && cx.draft.plan.operations[*last].call == Call::Retain) exit.retain = last;
  exit.isCall = last && !exit.retain;
  if (!handover.why.empty()) dropOffer(cx, value, handover.why);
  return isOffered ? ExitForm::Offered : ExitForm::Retained;
}

} // namespace arc::rewriter
