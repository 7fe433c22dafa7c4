#include "lowering/expressions/calls.h"

#include "lowering/expressions/arguments.h"
#include "lowering/expressions/initializers.h"
#include "lowering/expressions/values.h"
#include "lowering/frame.h"
#include "lowering/libraries/results.h"
#include "lowering/partners.h"
#include "lowering/shortcuts.h"
#include "lowering/statements/named-values.h"
#include "lowering/templates/dependent-expressions.h"
#include "lowering/templates/evidence.h"
#include "lowering/types/named-types.h"
#include "lowering/types/printed-types.h"
#include "semantics/library.h"

using namespace clang;

namespace arc::rewriter {
namespace {

/// An `init` function takes over the reference to its object.
void lowerConsumedReceiver(Context &cx, const MemberExpr *member) {
  const std::string reason = "`" + member->getMemberDecl()->getNameAsString() + "` consumes its object";
  lowerName(cx, member);
  if (member->isImplicitAccess()) {
    Span span = cx.spanOf({member->getBeginLoc(), member->getEndLoc()});
    cx.draft.replace(span, spell::onRetainedThis(cx.draft.operation(Call::Retain, span, "this", reason), span));
  } else if (member->isArrow()) {
    lowerRetained(cx, member->getBase(), reason);
  } else {
    lower(cx, member->getBase(), Demand::Reference);
    Span span = cx.spanOf(member->getBase());
    cx.draft.replace(
        span, spell::retainedObject(cx.draft.operation(Call::Retain, span, cx.tokens.spell(span), reason), span));
  }
}

/// The span of a call, which is first written out if C++ makes it implicitly.
Span spellCall(Context &cx, const CallExpr *call) {
  const auto *overloaded = dyn_cast<CXXOperatorCallExpr>(call);
  if (overloaded && overloaded->getOperator() == OO_Arrow) {
    Span object = cx.spanOf(call->getArg(0));
    cx.respell(object, spell::arrowCall);
    return object;
  }
  Span span = cx.spanOf(call);
  const auto *member = dyn_cast<MemberExpr>(call->getCallee()->IgnoreParens());
  if (member && isa<CXXConversionDecl>(member->getMemberDecl()) && span == cx.spanOf(member->getBase()))
    cx.draft.replace(span, spell::staticCast(printType(cx, call->getType()), span));
  return span;
}

/// Manual code makes no offers, so whatever is on top of the pool is not for the caller to take.
bool isDirectManualCall(const Context &cx, const CallExpr *call) {
  const FunctionDecl *callee = call->getDirectCallee();
  if (!callee || cx.types.isDialect(callee) || (callee->getDefinition() && cx.types.isDialect(callee->getDefinition())))
    return false;
  const auto *method = dyn_cast<CXXMethodDecl>(callee);
  const auto *member = dyn_cast<MemberExpr>(call->getCallee()->IgnoreParens());
  // An override that a library may call leaves no offer either.
  if (method && method->isVirtual() && !resultRuleOf(callee, cx.types) && !(member && member->hasQualifier()))
    return false;
  return !cx.types.isLibraryTemplate(callee) || resultRuleOf(callee, cx.types) || isKnownAs(callee, Known::Runtime);
}

Value takeResult(Context &cx, const CallExpr *call, Span span) {
  if (std::optional<Value> known = takeKnownResult(cx, call, span, isDirectManualCall(cx, call))) return *known;
  const auto *named = dyn_cast_or_null<NamedDecl>(calleeOf(call));
  std::string callee = named ? "`" + named->getNameAsString() + "`" : "the call";
  CallName name =
      isDirectManualCall(cx, call)
          ? cx.wrapInCall(Call::Retain, span, callee + " is manual code and returns +0, so the caller retains it")
          : cx.wrapInCall(Call::RetainAutoreleasedReturnValue, span,
                          callee + " returns +0, so the caller takes it over");
  return {Value::Kind::Owned, name.operation};
}

/// Whether the result can pass through `WriteBack::after`.
bool canPassOn(const CallExpr *call) {
  const CXXRecordDecl *record = call->isPRValue() ? call->getType()->getAsCXXRecordDecl() : nullptr;
  if (!record) return true;
  return record->hasSimpleMoveConstructor() || record->hasSimpleCopyConstructor() ||
         llvm::any_of(record->ctors(),
                      [](const auto *each) { return each->isCopyOrMoveConstructor() && !each->isDeleted(); });
}

void storeBack(Context &cx, const CallExpr *call, Span span, const Arguments &lowered, Demand demand) {
  if (lowered.writeBacks.empty()) return;
  bool isVoid = call->getType()->isVoidType();
  Text text = span;
  for (const std::string &name : lowered.writeBacks)
    text = isVoid ? spell::storeBackAfterVoid(name, text) : spell::storeBackAfterValue(name, text);
  EditIndex edit = cx.draft.replace(span, isVoid && demand != Demand::Discarded ? spell::parenthesized(text) : text);
  Nameable nameable{
      .kind = Nameable::Kind::WriteBack, .value = call, .edit = edit, .declarations = lowered.holders, .isLoose = true};
  if (lowered.lent.size() == lowered.writeBacks.size()) nameable.lent = lowered.lent;
  offerToName(cx, std::move(nameable));
}

/// A library cannot make an exception that owns its object.
void replaceLibraryCall(Context &cx, const CallExpr *call) {
  if (cx.counts() && roleOf(call) == LibraryFunction::Throws && cx.types.isManaged(call->getArg(0)->getType()))
    cx.draft.replace(cx.spanOf(call->getCallee()), spellingOf(Shim::MakeExceptionPtr));
}

} // namespace

bool lowerDestructorCall(Context &cx, const CallExpr *call) {
  const auto *destructor = dyn_cast<CXXPseudoDestructorExpr>(call->getCallee()->IgnoreParens());
  if (!destructor || cx.isManual) return false;
  const Expr *base = destructor->getBase();
  Facts facts = base->isTypeDependent() ? factsOf(cx, base) : factsOfType(base->getType(), Ownership::None, cx.types);
  if (!facts.has(Fact::Reaches) || (destructor->isArrow() && facts.has(Fact::Managed))) return false;
  lower(cx, base, destructor->isArrow() ? Demand::Exact : Demand::Reference);
  Span object = cx.spanOf(base);
  cx.draft.replace(cx.spanOf(call),
                   spell::call(Shim::Destroy, destructor->isArrow() ? spell::pointee(object) : object));
  return true;
}

Value lowerCall(Context &cx, const CallExpr *call, Demand demand) {
  if (call->isTypeDependent()) return lowerGeneric(cx, call, demand);
  if (lowerDestructorCall(cx, call)) return {};
  Convention convention = conventionOf(calleeOf(call), cx.types);
  const Expr *callee = call->getCallee();
  const auto *member = dyn_cast<MemberExpr>(callee->IgnoreParens());
  if (convention.consumesThis && member && cx.counts())
    lowerConsumedReceiver(cx, member);
  else if (!isa<CXXOperatorCallExpr, UserDefinedLiteral>(call))
    lower(cx, callee, Demand::Convertible);
  else if (const FunctionDecl *function = call->getDirectCallee())
    lowerUse(cx, call, function);

  llvm::ArrayRef<const Expr *> arguments(call->getArgs(), call->getNumArgs());
  unsigned implicit = implicitArgumentsOf(call);
  if (implicit) lower(cx, arguments.front(), Demand::Reference);
  Arguments lowered = lowerArguments(cx, arguments.drop_front(implicit), signatureOf(call),
                                     canPassOn(call) ? StoreBack::AfterCall : StoreBack::Later);
  replaceLibraryCall(cx, call);
  noteStep(cx, call);

  // Like an address, such a result is not held: `head = std::move(head->next)` destroys what it points to.
  bool isAddress = givesAddress(call, cx.types);
  if (!call->isPRValue() || !cx.types.isManaged(call->getType()) || !cx.counts() || isAddress) {
    if (!lowered.writeBacks.empty()) storeBack(cx, call, cx.spanOf(call), lowered, demand);
    return {};
  }
  Span span = spellCall(cx, call);
  Value result = convention.returnsRetained ? takeYield(cx, span, yieldOf(call, cx.types), OriginKind::Result)
                                            : takeResult(cx, call, span);
  storeBack(cx, call, span, lowered, demand);
  return result.isOwned() ? settle(cx, call, span, result, demand) : result;
}

void lowerConstruction(Context &cx, const CXXConstructExpr *construction) {
  if (const auto *written = dyn_cast<CXXTemporaryObjectExpr>(construction)) {
    lowerType(cx, written->getTypeSourceInfo(), Role::Value);
    spellDeducedArguments(cx, written->getTypeSourceInfo()->getTypeLoc(), construction->getType());
  }
  lowerArguments(cx, {construction->getArgs(), construction->getNumArgs()}, signatureOf(construction),
                 StoreBack::Later);
  noteStep(cx, construction);
}

void lowerNew(Context &cx, const CXXNewExpr *allocation) {
  for (const Expr *argument : allocation->placement_arguments())
    lower(cx, argument, argument->isGLValue() ? Demand::Reference : Demand::Exact);
  lower(cx, allocation->getArraySize().value_or(nullptr), Demand::Exact);
  const TypeSourceInfo *type = allocation->getAllocatedTypeSourceInfo();
  lowerType(cx, type, Role::Storage);
  spellDeducedArguments(cx, type->getTypeLoc(), allocation->getAllocatedType());
  initialize(cx, allocation->getInitializer(), storageFor(cx, allocation->getAllocatedType()));
}

} // namespace arc::rewriter
