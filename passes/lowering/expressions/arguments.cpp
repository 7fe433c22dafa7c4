#include "lowering/expressions/arguments.h"

#include "lowering/expressions/storage.h"
#include "lowering/expressions/temporaries.h"
#include "lowering/expressions/values.h"
#include "lowering/frame.h"
#include "lowering/partners.h"
#include "lowering/shortcuts.h"
#include "lowering/templates/dependent-calls.h"
#include "lowering/templates/dependent-expressions.h"
#include "lowering/templates/evidence.h"
#include "lowering/types/printed-types.h"
#include "lowering/types/type-syntax.h"
#include "semantics/library-conventions.h"
#include "semantics/library-table.h"

using namespace clang;

namespace arc::rewriter {
namespace {

constexpr auto writeBackReason = "the callee writes to an autoreleasing temporary, which is then stored back";

void lowerGenericWriteBack(Context &cx, const Expr *argument, Arguments &lowered) {
  lower(cx, argument, Demand::Exact);
  Facts facts = factsOf(cx, argument);
  if (!cx.counts() || (argument->isTypeDependent() && (!facts.has(Fact::Reaches) || facts.has(Fact::Autoreleasing))))
    return;
  Span span = cx.spanOf(argument);
  if (lowered.storeBack != StoreBack::AfterAnyCall || !cx.site->canHoist)
    return cx.refuse(span, "here the variable could not be stored back after the call; pass an '__autoreleasing' one");
  std::string name = cx.frame->names.fresh("writeBack");
  hoistLoose(cx,
             spell::writeBackHolder(
                 cx.draft.operation(Call::GenericWriteBack, span, cx.tokens.spell(span), writeBackReason), "", name));
  cx.draft.replace(span, spell::lend(name, span));
  lowered.writeBacks.push_back(name);
}

/// The variable of `&name`, if it has the parameter's type and stays where it is.
const NamedDecl *plainlyLent(const Context &cx, const UnaryOperator *address, const Expr *argument) {
  const Expr *place = address->getSubExpr();
  Span span = cx.spanOf(place);
  const auto *member = dyn_cast<MemberExpr>(place);
  const auto *name = dyn_cast<DeclRefExpr>(place);
  bool isPlain = address->getOpcode() == UO_AddrOf && (member || name) && span.begin == span.last() &&
                 cx.tokens[span.begin].expansion == noExpansion && !isBlockVariable(place) &&
                 cx.ast.hasSameUnqualifiedType(place->getType(), argument->getType()->getPointeeType());
  return !isPlain ? nullptr : member ? member->getMemberDecl() : name->getDecl();
}

/// `isOwned` if the callee writes a +1 value.
void lowerWriteBack(Context &cx, const Expr *argument, Arguments &lowered, bool isOwned = false) {
  if (lowered.storeBack == StoreBack::AfterAnyCall && cx.site->canHoist)
    return lowerGenericWriteBack(cx, argument, lowered);
  const auto *address = dyn_cast<UnaryOperator>(argument->IgnoreParenImpCasts());
  Ownership ownership = cx.types.ownershipOf(argument);
  bool isWeak = ownership == Ownership::Weak;
  if (address)
    lower(cx, address->getSubExpr(), Demand::Target);
  else
    lower(cx, argument, Demand::Exact);
  Span span = cx.spanOf(argument);
  std::string type = printType(cx, argument->getType()->getPointeeType().getUnqualifiedType());
  std::optional<CallName> held;
  if (isWeak && !argument->HasSideEffects(cx.ast))
    held = cx.draft.operation(Call::Temporary, span, cx.tokens.spell(span), "the old value lives through the call");
  auto lendTo = [&](const Text &holder) {
    if (isOwned) return spell::lendOwned(holder, span, ownership == Ownership::Autoreleasing);
    return isWeak ? spell::lendWeak(holder, span, held) : spell::lend(holder, span);
  };
  if (isWeak || lowered.storeBack != StoreBack::AfterCall) cx.site->temporaries.push_back(span);
  bool isHoisted = lowered.storeBack == StoreBack::AfterCall && cx.site->canHoist;
  CallName holder =
      cx.draft.operation(isHoisted ? Call::WriteBack : Call::WriteBackLater, span, cx.tokens.spell(span),
                         isOwned ? "the callee writes a +1 value, which is then stored" : writeBackReason);
  if (address) noteStore(cx, holder.operation, address->getSubExpr());
  if (held) cx.draft[*held].partner = holder.operation;
  if (isHoisted) {
    std::string name = cx.frame->names.fresh("writeBack");
    lowered.holders.push_back(spell::writeBackHolder(holder, type, name));
    EditIndex edit = cx.draft.replace(span, lendTo(name));
    if (const NamedDecl *variable =
            address && ownership == Ownership::Strong ? plainlyLent(cx, address, argument) : nullptr)
      lowered.lent.push_back(
          {edit, holder, variable->getNameAsString(), type, variable->getName().trim('_').str() + "Out", isOwned});
    lowered.writeBacks.push_back(name);
  } else {
    cx.draft.replace(span, lendTo(spell::temporaryHolder(holder, type)));
  }
}

void lowerOwnedOut(Context &cx, const Expr *argument, Arguments &lowered) {
  const Expr *address = cx.counts() ? countedAddressIn(argument, cx.types) : nullptr;
  Ownership ownership = address ? cx.types.ownershipOf(address) : Ownership::None;
  bool isVariable = address && isa<UnaryOperator>(address->IgnoreParenImpCasts());
  if (cx.counts() && (lowered.storeBack == StoreBack::AfterAnyCall || argument->isTypeDependent()))
    return cx.refuse(argument->getSourceRange(),
                     "a library cannot give +1 through an out-parameter of a call that depends "
                     "on a template parameter; make the call in an ordinary function");
  if (ownership == Ownership::Weak || (ownership == Ownership::Unretained && isVariable))
    return cx.refuse(address->getSourceRange(), "the library gives +1 here, so the variable must be strong",
                     Problem::OwnershipMismatch);
  if (!address || ownership == Ownership::Unretained ||
      address->IgnoreParenCasts()->isNullPointerConstant(cx.ast, Expr::NPC_ValueDependentIsNotNull))
    return void(lower(cx, argument, Demand::Exact));
  lowerWriteBack(cx, address, lowered, /*isOwned=*/true);
}

void lowerConsumed(Context &cx, const Expr *argument) {
  const std::string reason = "the parameter is consumed, so the caller passes +1";
  if (lowerConsumedResult(cx, argument)) return;
  const Expr *counted = cx.types.isManaged(argument->getType()) ? nullptr : countedValueIn(argument, cx.types);
  if (!counted || cx.unit.bridgeOf(argument->IgnoreParenImpCasts()) == Keyword::BridgeRetained)
    return void(lowerRetained(cx, argument, reason));
  // The parameter is a `void *`.
  lowerRetained(cx, counted, reason);
  if (!isa<ExplicitCastExpr>(argument->IgnoreParenImpCasts())) cx.respell(cx.spanOf(counted), spell::toVoidPointer);
}

void lowerVariadic(Context &cx, const Expr *argument, const FunctionDecl *callee) {
  lower(cx, argument, Demand::Exact);
  QualType type = argument->getType();
  if (isa<PackExpansionExpr>(argument) || !cx.types.isManaged(type)) return;
  if (type->isBlockPointerType()) {
    cx.draft.replace(cx.spanOf(argument), spell::objectOf(cx.operandOf(argument)));
  } else if (isKnownAs(callee, Known::ReadsObjects) && type->getPointeeCXXRecordDecl() &&
             !isKnownAs(type->getPointeeType(), Known::RootClass)) {
    // The callee reads an `id`, and the base may lie anywhere in the object.
    cx.respell(cx.spanOf(argument), spell::toObject);
  }
}

/// A parameter does not move a block to the heap: only a copy of it does.
void lowerLibraryValue(Context &cx, const Expr *argument) {
  Value value = lower(cx, argument, Demand::Owned);
  if (!cx.types.isManaged(argument->getType()) || value.kind == Value::Kind::Null) return;
  if (!value.isOwned() && cx.counts())
    cx.wrapInCall(Call::Retain, cx.spanOf(argument), "the callee is not rewritten, so its parameter is a slot");
  cx.wrapIn(Shim::Adopt, cx.spanOf(argument));
}

void lowerView(Context &cx, const Expr *argument, const ParmVarDecl *parameter) {
  if (!cx.types.isManaged(argument->getType())) return lowerGenericView(cx, argument);
  Span span = cx.spanOf(argument);
  Ownership ownership = argument->isGLValue() ? cx.types.ownershipOf(argument) : Ownership::None;
  Ownership wanted = parameter ? cx.types.ownershipOf(parameter) : ownership;
  QualType referent = (parameter ? parameter->getType().getNonReferenceType() : argument->getType());
  if (cx.isManual || wanted == Ownership::Weak) return void(lower(cx, argument, Demand::Reference));
  if (ownership == Ownership::None || ownership == Ownership::Weak) {
    lowerToSlot(cx, argument, "a reference is bound to it");
    return cx.wrapIn(Shim::Unwrap, span);
  }
  Place place = lowerPlace(cx, argument, isUnheldParameter(cx, argument));
  if (wanted == Ownership::Unretained)
    cx.wrapIn(Shim::AsUnretained, span);
  else if (ownership == Ownership::Autoreleasing && !referent.isConstQualified())
    cx.wrapIn(Shim::AsAutoreleasing, span);
  else if (place.form != Form::Plain)
    cx.wrapIn(Shim::Unwrap, span);
}

void lowerCallable(Context &cx, const Expr *argument, Shim adapter) {
  lower(cx, argument, argument->isGLValue() ? Demand::Reference : Demand::Exact);
  if (cx.counts()) cx.wrapIn(adapter, cx.spanOf(argument));
}

bool isAutoreleasing(const Context &cx, const Expr *argument) {
  return cx.counts() && (argument->isTypeDependent() ? factsOf(cx, argument).has(Fact::Autoreleasing)
                                                     : cx.types.ownershipOf(argument) == Ownership::Autoreleasing);
}

} // namespace

void lowerArgument(Context &cx, const Expr *argument, Passing passing, Arguments &lowered) {
  if (const auto *expansion = dyn_cast<PackExpansionExpr>(argument)) argument = expansion->getPattern();
  if (lowerMovedArgument(cx, argument)) return;
  if (isa<CXXDefaultArgExpr>(argument)) passing = Passing::Exact;
  Ownership pointee = argument->getType()->isPointerType() || argument->getType()->isArrayType()
                          ? cx.types.ownershipOf(argument)
                          : Ownership::None;
  switch (passing) {
  case Passing::Consumed:
    return lowerConsumed(cx, argument);
  case Passing::OwnedOut:
    return lowerOwnedOut(cx, argument, lowered);
  case Passing::Slot:
    if (cx.types.isManaged(argument->getType())) return lowerLibraryValue(cx, argument);
    lower(cx, argument, Demand::Unknown);
    if (factsOf(cx, argument).has(Fact::Weak) && cx.counts()) cx.wrapIn(Shim::GenericPass, cx.spanOf(argument));
    return;
  case Passing::Variadic:
    return lowerVariadic(cx, argument, lowered.callee);
  case Passing::Out:
    if (argument->isTypeDependent()) return lowerGenericWriteBack(cx, argument, lowered);
    if (cx.counts() && (pointee == Ownership::Strong || pointee == Ownership::Weak) &&
        !argument->IgnoreParenImpCasts()->getType()->isNullPtrType() &&
        !argument->isNullPointerConstant(cx.ast, Expr::NPC_ValueDependentIsNotNull))
      return lowerWriteBack(cx, argument, lowered);
    [[fallthrough]];
  case Passing::PlainPointer:
    lower(cx, argument, Demand::Exact);
    if (pointee == Ownership::Strong && !cx.isManual &&
        !argument->isNullPointerConstant(cx.ast, Expr::NPC_ValueDependentIsNotNull))
      cx.wrapIn(Shim::AsPlain, cx.spanOf(argument));
    return;
  case Passing::Convertible:
    return void(lower(cx, argument,
                      factsOf(cx, argument).has(Fact::Weak) && argument->isTypeDependent() ? Demand::Exact
                                                                                           : Demand::Convertible));
  case Passing::Exact:
    return void(lower(cx, argument, Demand::Exact));
  case Passing::Reference:
    return void(lower(cx, argument, Demand::Reference));
  case Passing::Modified:
    lower(cx, argument, Demand::Reference);
    if (isAutoreleasing(cx, argument)) cx.wrapIn(Shim::AsAutoreleasing, cx.spanOf(argument));
    return;
  case Passing::View:
    return lowerView(cx, argument, lowered.parameter);
  case Passing::PlainReference:
    return void(lower(cx, argument, Demand::Target));
  case Passing::Callable:
    return lowerCallable(cx, argument, Shim::Adapted);
  case Passing::CallableOfWeak:
    return lowerCallable(cx, argument, Shim::AdaptedToWeak);
  case Passing::Producer:
    return lowerCallable(cx, argument, Shim::Owning);
  case Passing::Unknown:
    return void(lower(cx, argument, Demand::Unknown));
  }
}

void keepThroughCall(Context &cx, const Expr *argument) {
  if (const auto *expansion = dyn_cast<PackExpansionExpr>(argument)) argument = expansion->getPattern();
  if (!cx.counts()) return;
  cx.wrapInCall(Call::GenericKeep, cx.spanOf(argument), "a constructor may drop its owner before it can hold it");
  cx.site->temporaries.push_back(cx.spanOf(argument));
}

Arguments lowerArguments(Context &cx, llvm::ArrayRef<const Expr *> arguments, const Signature &callee,
                         StoreBack storeBack) {
  Arguments lowered{storeBack, callee.function};
  for (auto [index, argument] : llvm::enumerate(arguments)) {
    lowered.parameter = index < callee.parameters.size() ? callee.parameters[index] : nullptr;
    Passing passing = passingOf(callee, index, cx.types);
    bool isByValue = passing != Passing::Variadic && passing != Passing::Unknown && argument->isPRValue();
    lowerArgument(cx, argument, cx.isManual && isByValue ? Passing::Exact : passing, lowered);
    if (cx.earlyDrops.endangers(callee.function, argument, passing)) keepThroughCall(cx, argument);
    noteOperand(cx, argument);
  }
  return lowered;
}

} // namespace arc::rewriter
