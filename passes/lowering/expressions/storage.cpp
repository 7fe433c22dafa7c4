#include "lowering/expressions/storage.h"

#include "lowering/expressions/stores.h"
#include "lowering/expressions/values.h"
#include "lowering/types/named-types.h"
#include "semantics/dependent-types.h"
#include "semantics/library-conventions.h"

using namespace clang;

namespace arc::rewriter {
namespace {

/// Conversions that only add `const`, or make a returned local an xvalue, change nothing here.
const Expr *withoutNoOps(const Expr *expr) {
  while (true) {
    const auto *cast = dyn_cast<ImplicitCastExpr>(expr);
    if (cast && cast->getCastKind() == CK_NoOp)
      expr = cast->getSubExpr();
    else if (const auto *full = dyn_cast<FullExpr>(expr))
      expr = full->getSubExpr();
    else
      return expr;
  }
}

const ValueDecl *namedBy(const Expr *expr) {
  if (const auto *member = dyn_cast<MemberExpr>(expr)) return member->getMemberDecl();
  const auto *name = dyn_cast<DeclRefExpr>(expr);
  return name ? name->getDecl() : nullptr;
}

Place view(Context &cx, const Expr *expr, Place place) {
  if (place.form != Form::Plain || !place.isCounted() || cx.isManual) return place;
  if (isUnheldParameter(cx, expr)) {
    retain(cx, expr, {}, "member initialisers run before the constructor holds its parameters");
    cx.wrapIn(Shim::Adopt, cx.spanOf(expr));
    return {Ownership::Strong, Form::Slot};
  }
  cx.wrapIn(place.ownership == Ownership::Weak ? Shim::AsWeak : Shim::AsStrong, cx.spanOf(expr));
  return {place.ownership, Form::Slot};
}

Place lowerTemporary(Context &cx, const Expr *value, bool isExtended) {
  if (value->getType()->isArrayType()) {
    lower(cx, value, Demand::Exact);
  } else if (cx.isSjlj() && cx.counts() && !isExtended) {
    if (Value owned = lowerRetained(cx, value, "a reference is bound to it"); !isUntypedNull(value, owned))
      keepAsLinkedSlot(cx, value, owned);
  } else {
    lowerToSlot(cx, value, "a reference is bound to it");
  }
  return {Ownership::Strong, cx.isManual ? Form::Plain : Form::Either};
}

Value loadWeak(Context &cx, const Expr *expr, Demand demand) {
  Span span = cx.spanOf(expr);
  bool isPooled = cx.unit.options.weakLoad == WeakLoad::Autorelease;
  Call call = expr->isLValue() ? (isPooled ? Call::LoadWeak : Call::LoadWeakRetained)
                               : (isPooled ? Call::RetainAutorelease : Call::Retain);
  CallName name =
      cx.draft.operation(call, span, cx.tokens.spell(span),
                         cx.quote(span) + " is weak, so a read " +
                             (isPooled ? "leaves its object in the pool" : "holds its object") + " or gives null");
  cx.draft.replace(span, spell::call(name, expr->isLValue() ? cx.addressOf(expr) : span));
  return isPooled ? Value() : settle(cx, expr, span, {Value::Kind::Owned, name.operation}, demand);
}

/// A strong xvalue gives up its reference to whoever adopts it.
std::optional<Value> take(Context &cx, const Expr *expr) {
  if (!expr->isXValue() || expr->getType().isConstQualified() || cx.types.ownershipOf(expr) != Ownership::Strong)
    return std::nullopt;
  const Expr *moved = movedBy(expr);
  if (isUnheldParameter(cx, moved ? moved : expr) || cx.types.isMixedChoice(expr)) return std::nullopt;
  lowerPlace(cx, moved ? moved : expr, !moved);
  Span span = cx.spanOf(expr), source = moved ? cx.spanOf(moved) : span;
  CallName name = cx.draft.operation(Call::Take, span, cx.tokens.spell(source), "it is moved from, and becomes null");
  cx.draft.replace(span, spell::call(name, source));
  return Value{Value::Kind::Owned, name.operation};
}

Value load(Context &cx, const Expr *expr, Demand demand) {
  expr = withoutNoOps(expr);
  if (const auto *paren = dyn_cast<ParenExpr>(expr)) return lower(cx, paren->getSubExpr(), demand);
  if (const auto *temporary = dyn_cast<MaterializeTemporaryExpr>(expr))
    return lower(cx, temporary->getSubExpr(), demand);
  if (const auto *comma = dyn_cast<BinaryOperator>(expr); comma && comma->isCommaOp()) {
    lowerUnused(cx, comma->getLHS());
    return lower(cx, comma->getRHS(), demand);
  }
  if (std::optional<Value> taken = wantsOwned(demand) && cx.counts() ? take(cx, expr) : std::nullopt) return *taken;
  if (const auto *choice = dyn_cast<AbstractConditionalOperator>(expr)) {
    lowerChoice(cx, choice, Demand::Exact);
    return {};
  }

  const auto *binary = dyn_cast<BinaryOperator>(expr);
  bool isWeak = cx.types.ownershipOf(expr) == Ownership::Weak && cx.counts();
  if (isWeak && binary && binary->getOpcode() == BO_Assign) {
    lowerWeakStore(cx, binary);
    return {};
  }
  Place place = lowerPlace(cx, expr, isWeak && !expr->isLValue());
  if (isWeak) return loadWeak(cx, expr, demand);
  if (place.form == Form::Plain || demand == Demand::Convertible || demand == Demand::Owned) return {};
  Span span = cx.spanOf(expr);
  cx.draft.replace(span,
                   place.form == Form::Slot ? spell::pointerIn(cx.operandOf(expr)) : spell::call(Shim::Load, span));
  return {};
}

/// Each use in a macro's argument must come out the same, and `/*` would begin a comment.
void dereference(Context &cx, Span name) {
  bool isBare = cx.tokens[name.begin].expansion == noExpansion && !cx.tokens.is(name.begin - 1, "/") &&
                !llvm::is_contained({".", "->", "(", "[", "++", "--"}, cx.tokens[name.end].text);
  cx.draft.replace(name, isBare ? spell::pointee(name) : spell::parenthesized(spell::pointee(name)));
}

/// A library container of managed pointers has another type in rewritten code than in manual code.
bool holdsLibrarySlots(const Context &cx, QualType type) {
  if (!cx.types.mentionsManaged(type)) return false;
  while (!type->getPointeeType().isNull() && !cx.types.isManaged(type)) type = type->getPointeeType();
  if (const auto *function = type->getAs<FunctionProtoType>())
    return holdsLibrarySlots(cx, function->getReturnType()) ||
           llvm::any_of(function->param_types(), [&](QualType each) { return holdsLibrarySlots(cx, each); });
  const auto *instance = dyn_cast_or_null<ClassTemplateSpecializationDecl>(type->getAsCXXRecordDecl());
  if (!instance || cx.types.isDialect(instance->getSpecializedTemplate())) return false;
  auto isSlot = [&](const TemplateArgument &argument) {
    return argument.getKind() == TemplateArgument::Type &&
           (cx.types.isManaged(argument.getAsType()) ||
            (argument.getAsType()->isRecordType() && holdsLibrarySlots(cx, argument.getAsType())));
  };
  return llvm::any_of(instance->getTemplateArgs().asArray(), [&](const TemplateArgument &argument) {
    return argument.getKind() == TemplateArgument::Pack ? llvm::any_of(argument.pack_elements(), isSlot)
                                                        : isSlot(argument);
  });
}

} // namespace

bool isUnheldParameter(const Context &cx, const Expr *expr) {
  const auto *parameter = dyn_cast_or_null<ParmVarDecl>(namedBy(expr->IgnoreParenImpCasts()));
  return parameter && parameter->getDeclContext() == cx.initializing && !isView(parameter, cx.types) &&
         formOf(cx, parameter) == Form::Plain;
}

const Expr *movedBy(const Expr *expr) {
  expr = expr->IgnoreParens();
  return isMove(expr) && !isa<MaterializeTemporaryExpr>(cast<CallExpr>(expr)->getArg(0))
             ? cast<CallExpr>(expr)->getArg(0)
             : nullptr;
}

bool addsConstPointee(const Context &cx, QualType from, QualType to) {
  return cx.types.isManaged(from) && from->isPointerType() && to->isPointerType() &&
         !from->getPointeeType().isConstQualified() && to->getPointeeType().isConstQualified();
}

bool endsInMove(const Expr *expr) {
  expr = expr->IgnoreParenCasts();
  if (const auto *comma = dyn_cast<BinaryOperator>(expr); comma && comma->isCommaOp())
    return endsInMove(comma->getRHS());
  const auto *call = dyn_cast<CallExpr>(expr);
  const auto *unresolved = call ? dyn_cast<UnresolvedLookupExpr>(call->getCallee()) : nullptr;
  return unresolved ? unresolved->getName().getAsString() == "move" : expr->isXValue();
}

Form formOf(const Context &cx, const ValueDecl *decl) {
  if (cx.slotVariables.contains(decl)) return Form::Slot;
  return cx.plainVariables.contains(decl) ? Form::Plain : formOf(decl, cx.types);
}

void lowerUse(Context &cx, const Expr *use, const ValueDecl *decl) {
  if (decl->hasAttr<BlocksAttr>()) dereference(cx, cx.spanOf(use));
  const auto *variable = dyn_cast<VarDecl>(decl);
  if ((variable && variable->isLocalVarDeclOrParm()) || cx.types.isDialect(decl) != cx.isManual) return;
  if (cx.isManual && !isa<FunctionDecl>(decl)) return;
  // What may be done with a counting library's containers is for the checks to say.
  if (!cx.isManual && !authoritiesOf(decl, cx.types).empty() &&
      cx.types.profileOf(cx.types.managedClassIn(decl->getType())))
    return;
  if (!cx.types.isLibraryTemplate(decl) && !isa<BindingDecl>(decl) && holdsLibrarySlots(cx, decl->getType()))
    cx.refuse(use->getSourceRange(),
              "'" + decl->getNameAsString() +
                  "' shares a container of managed pointers between "
                  "rewritten code, where it owns them, and manual code, where it does not; use arc::Array");
}

Place lowerPlace(Context &cx, const Expr *expr, bool asSlot) {
  if (const Expr *variable = withoutNoOps(expr); variable != expr) {
    Place place = lowerPlace(cx, variable, asSlot);
    if (asSlot && place.isCounted() && !cx.isManual && addsConstPointee(cx, variable->getType(), expr->getType()))
      cx.wrapIn(Shim::AsConst, cx.spanOf(variable));
    return place;
  }
  if (const auto *paren = dyn_cast<ParenExpr>(expr)) return lowerPlace(cx, paren->getSubExpr(), asSlot);
  if (const auto *temporary = dyn_cast<MaterializeTemporaryExpr>(expr))
    return lowerTemporary(cx, temporary->getSubExpr(), temporary->getExtendingDecl() != nullptr);
  if (cx.types.isMixedChoice(expr)) return lowerTemporary(cx, expr, false);
  if (const Expr *moved = movedBy(expr)) {
    Place place = lowerPlace(cx, moved, asSlot);
    return {place.ownership, place.form == Form::Plain ? Form::Plain : Form::Either};
  }
  const auto *binary = dyn_cast<BinaryOperator>(expr);
  if (binary && binary->getOpcode() == BO_Assign) return lowerStore(cx, binary, asSlot);
  if (binary && binary->isCommaOp()) {
    lowerUnused(cx, binary->getLHS());
    Place place = lowerPlace(cx, binary->getRHS(), asSlot);
    return {place.ownership, place.form == Form::Plain ? Form::Plain : Form::Either};
  }
  if (const auto *unary = dyn_cast<UnaryOperator>(expr);
      (unary && unary->isIncrementDecrementOp()) || isa<CompoundAssignOperator>(expr))
    refuseArithmetic(cx, expr);

  Place place{cx.types.ownershipOf(expr), Form::Either};
  const auto *element = dyn_cast<ArraySubscriptExpr>(expr);
  if (const Expr *array = element ? element->getBase()->IgnoreImpCasts() : nullptr;
      array && array->getType()->isArrayType()) {
    place.form = lowerPlace(cx, array, false).form;
    lower(cx, element->getIdx(), Demand::Exact);
  } else {
    lowerOperands(cx, expr, Demand::Reference);
    if (const ValueDecl *decl = namedBy(expr))
      place.form = formOf(cx, decl);
    else if (place.ownership == Ownership::Autoreleasing)
      place.form = Form::Plain;
  }
  const auto *call = dyn_cast<CallExpr>(expr);
  if (asSlot && call && place.ownership == Ownership::Strong && mayReturnView(call->getDirectCallee(), cx.types))
    place.form = Form::Plain;
  return asSlot ? view(cx, expr, place) : place;
}

Value lowerVariable(Context &cx, const Expr *expr, Demand demand) {
  const auto *assignment = dyn_cast<BinaryOperator>(expr->IgnoreParens());
  bool isUnused = demand == Demand::Discarded || demand == Demand::Target;
  if (isUnused && assignment && assignment->getOpcode() == BO_Assign && cx.counts() &&
      cx.types.ownershipOf(expr) == Ownership::Weak)
    lowerWeakStore(cx, assignment);
  else if (isUnused || demand == Demand::Reference || demand == Demand::Unknown)
    lowerPlace(cx, expr, !isUnused);
  else
    return load(cx, expr, demand);
  return {};
}

} // namespace arc::rewriter
