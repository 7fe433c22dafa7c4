#include "lowering/templates/dependent-calls.h"

#include "lowering/expressions/calls.h"
#include "lowering/expressions/expressions.h"
#include "lowering/expressions/temporaries.h"
#include "lowering/expressions/values.h"
#include "lowering/frame.h"
#include "lowering/libraries/results.h"
#include "lowering/partners.h"
#include "lowering/shortcuts.h"
#include "lowering/templates/dependent-expressions.h"
#include "lowering/templates/evidence.h"
#include "lowering/templates/mixed-packs.h"
#include "lowering/types/named-types.h"

#include <bit>

using namespace clang;

namespace arc::rewriter {
namespace {

/// One way that serves every instance. Empty if none passes an object here.
std::optional<Passing> agreedPassing(const Context &cx, const Expr *argument) {
  const auto *expansion = dyn_cast<PackExpansionExpr>(argument);
  const Expr *written = (expansion ? expansion->getPattern() : argument)->IgnoreParenImpCasts();
  if (cx.isManual || cx.templates.keepsExpressions || written != writtenPartOf(argument)) return std::nullopt;
  SetOf<Passing> all = cx.instantiations.passingsOf(argument);
  if (all.empty()) return std::nullopt;
  if (std::has_single_bit(all.bits)) return static_cast<Passing>(std::countr_zero(all.bits));
  if (all.isWithin({Passing::Convertible, Passing::Exact, Passing::Variadic})) return Passing::Exact;
  if (all.isWithin({Passing::Convertible, Passing::Exact, Passing::View, Passing::PlainReference}))
    return Passing::View;
  if (all.hasAny({Passing::Consumed, Passing::Out, Passing::OwnedOut}) && cx.counts())
    cx.refuse(argument->getSourceRange(),
              "one instance passes this to a consumed parameter or an out-parameter, and another does not; give the "
              "functions one convention, or choose between them with 'if constexpr'",
              Problem::ConventionMismatch);
  return all.isWithin({Passing::Callable, Passing::CallableOfWeak}) ? Passing::CallableOfWeak : Passing::Unknown;
}

void lowerOperand(Context &cx, const Expr *operand, Demand demand, Arguments &lowered) {
  if (std::optional<Passing> passing = agreedPassing(cx, operand))
    lowerArgument(cx, operand, *passing, lowered);
  else
    lower(cx, operand, demand);
  if (factsOf(cx, operand).has(Fact::Endangered)) keepThroughCall(cx, operand);
  splitMixedPack(cx, operand);
  if (!operand->isTypeDependent() && !operand->getType().isNull() && operand->getType()->isRecordType())
    ownImplicitResult(cx, operand);
}

/// The object of a member call. Null if it is `this` and is not written.
struct Receiver {
  const Expr *object = nullptr;
  bool isArrow = true;
};

template <class Member> Receiver receiverOf(const Member *member) {
  return member->isImplicitAccess() ? Receiver() : Receiver{member->getBase(), member->isArrow()};
}

Receiver receiverOf(const Expr *callee) {
  if (const auto *dependent = dyn_cast<CXXDependentScopeMemberExpr>(callee)) return receiverOf(dependent);
  if (const auto *overloaded = dyn_cast<UnresolvedMemberExpr>(callee)) return receiverOf(overloaded);
  const auto *member = dyn_cast<MemberExpr>(callee);
  return member ? receiverOf(member) : Receiver();
}

Arguments lowerCallParts(Context &cx, const CallExpr *call);

/// The +1 result of one call in a chain goes straight to the next.
bool lowerChained(Context &cx, const Expr *object) {
  const auto *call = dyn_cast<CallExpr>(object->IgnoreParens());
  if (!call || !call->isTypeDependent() || isa<CXXOperatorCallExpr>(call) || call->getNumArgs() > 0) return false;
  Facts facts = factsOf(cx, call);
  if (!facts.has(Fact::Retained) ||
      facts.hasAny({Fact::Borrowed, Fact::Floating, Fact::OwnedOrFloating, Fact::Lvalue, Fact::Xvalue}))
    return false;
  lowerCallParts(cx, call);
  noteStep(cx, call);
  return true;
}

/// `object->init()` takes over a reference to its object.
void lowerConsumedReceiver(Context &cx, const CallExpr *call) {
  const std::string reason = "an `init` function consumes its object";
  const Expr *callee = call->getCallee()->IgnoreParenImpCasts();
  if (factsOf(cx, call).has(Fact::KeepsThis))
    cx.refuse(
        call->getSourceRange(),
        "this call consumes its object in one instance, and not in another; rename the function that returns none",
        Problem::ConventionMismatch);
  lowerName(cx, callee);
  auto [object, isArrow] = receiverOf(callee);
  if (!object) {
    Span span = cx.spanOf(callee);
    cx.draft.replace(span, spell::onRetainedThis(cx.draft.operation(Call::GenericRetain, span, "this", reason), span));
  } else if (!isArrow) {
    lower(cx, object, Demand::Reference);
    Span span = cx.spanOf(object);
    cx.draft.replace(span, spell::retainedObject(
                               cx.draft.operation(Call::GenericRetain, span, cx.tokens.spell(span), reason), span));
  } else if (!lowerChained(cx, object)) {
    lowerRetained(cx, object, reason);
  }
}

void adoptResult(Context &cx, const Expr *expr) {
  Span span = cx.spanOf(expr);
  Value owned = takeYield(cx, span, yieldAt(cx, expr), isa<CXXNewExpr>(expr) ? OriginKind::New : OriginKind::Result);
  noteGivenUp(cx, cx.wrapInCall(Call::GenericAdopt, span, "if it gives an object, that is +1"), owned);
}

/// Whether the callee is an object, of which one instance wants a slot where another deduces from a pointer.
bool callsWithBothForms(const Context &cx, const CallExpr *call) {
  const Expr *callee = call->getCallee()->IgnoreParens();
  return cx.counts() && isa<DeclRefExpr, CallExpr, MemberExpr>(callee) && callee->isTypeDependent() &&
         !call->getDirectCallee() && llvm::any_of(call->arguments(), [&](const Expr *argument) {
           return mixesForms(cx.instantiations.passingsOf(argument)) && !isSplit(cx, argument);
         });
}

Arguments lowerCallParts(Context &cx, const CallExpr *call) {
  if (cx.counts() && factsOf(cx, call).has(Fact::ConsumesThis))
    lowerConsumedReceiver(cx, call);
  else
    lower(cx, call->getCallee(), Demand::Convertible);
  if (callsWithBothForms(cx, call)) cx.wrapIn(Shim::Adapted, cx.spanOf(call->getCallee()));
  noteOperand(cx, call->getCallee());
  Arguments lowered{.storeBack = StoreBack::AfterAnyCall};
  for (const Expr *argument : call->arguments()) {
    lowerOperand(cx, argument, Demand::Unknown, lowered);
    noteOperand(cx, argument);
  }
  return lowered;
}

} // namespace

void lowerOperand(Context &cx, const Expr *operand, Demand demand) {
  Arguments lowered;
  if (operand) lowerOperand(cx, operand, demand, lowered);
}

bool lowerConsumedResult(Context &cx, const Expr *argument) {
  const Expr *value = argument->IgnoreParens();
  if (!value->isTypeDependent() || !cx.counts()) return false;
  Facts facts = factsOf(cx, value);
  if (!facts.has(Fact::Retained) || facts.hasAny({Fact::Borrowed, Fact::Unowned, Fact::Lvalue, Fact::Xvalue}))
    return false;
  if (!isa<CXXNewExpr>(value)) return lowerChained(cx, value);
  lowerOperands(cx, value, Demand::Exact);
  noteStep(cx, value);
  return true;
}

void ownResult(Context &cx, const Expr *expr) {
  Facts facts = cx.counts() ? factsOf(cx, expr) : Facts();
  if (facts.has(Fact::Retained) && facts.has(Fact::Borrowed))
    cx.refuse(expr->getSourceRange(),
              "this call returns +1 in one instance and +0 in another; give the functions one convention, or choose "
              "between them with 'if constexpr'",
              Problem::ConventionMismatch);
  else if (facts.has(Fact::Retained))
    adoptResult(cx, expr);
  else if (facts.has(Fact::Borrowed))
    cx.wrapInCall(Call::GenericClaim, cx.spanOf(expr), "if the call returns an object, that is +0 and is taken over");
  else if (facts.has(Fact::Unowned))
    borrowGenericResult(cx, expr);
}

void lowerGenericCall(Context &cx, const CallExpr *call) {
  if (lowerDestructorCall(cx, call)) return;
  Arguments lowered = lowerCallParts(cx, call);
  ownResult(cx, call);
  for (const std::string &name : lowered.writeBacks)
    cx.draft.replace(cx.spanOf(call), spell::storeBackAfterAny(name, cx.spanOf(call)));
}

} // namespace arc::rewriter
