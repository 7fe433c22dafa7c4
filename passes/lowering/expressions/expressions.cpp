#include "lowering/expressions/expressions.h"

#include "lowering/closures/blocks.h"
#include "lowering/closures/lambdas.h"
#include "lowering/exceptions/throws.h"
#include "lowering/expressions/calls.h"
#include "lowering/expressions/casts.h"
#include "lowering/expressions/initializers.h"
#include "lowering/expressions/storage.h"
#include "lowering/expressions/stores.h"
#include "lowering/expressions/temporaries.h"
#include "lowering/expressions/values.h"
#include "lowering/frame.h"
#include "lowering/libraries/results.h"
#include "lowering/partners.h"
#include "lowering/shortcuts.h"
#include "lowering/statements/statements.h"
#include "lowering/templates/dependent-calls.h"
#include "lowering/templates/dependent-expressions.h"
#include "lowering/types/named-types.h"
#include "lowering/types/written-types.h"
#include "semantics/dependent-types.h"
#include "semantics/library.h"

using namespace clang;

namespace arc::rewriter {
namespace {

void lowerChildren(Context &cx, const Expr *expr) {
  for (const Stmt *child : expr->children()) {
    const auto *operand = dyn_cast_or_null<Expr>(child);
    if (expr->isTypeDependent() || isa<ParenListExpr, CXXUnresolvedConstructExpr>(expr))
      lowerOperand(cx, operand, Demand::Unknown);
    else if (operand)
      lower(cx, operand, operand->isGLValue() ? Demand::Reference : Demand::Exact);
  }
}

/// A library that asks for the type of a pointer that it keeps, as `std::any` does, finds a slot class.
void lowerTypeid(Context &cx, const CXXTypeidExpr *query) {
  llvm::SaveAndRestore unevaluated(cx.isUnevaluated, cx.isUnevaluated || !query->isPotentiallyEvaluated());
  TokenIndex after = cx.spanOf(query).end;
  bool isNamed = cx.tokens.is(after, ".") && cx.tokens.is(after + 1, "name");
  if (query->isTypeOperand())
    lowerType(cx, query->getTypeOperandSourceInfo(), isNamed ? Role::Value : Role::LibraryArgument);
  else
    lower(cx, query->getExprOperand(), isNamed ? Demand::Exact : Demand::Unknown);
}

void lowerBinary(Context &cx, const BinaryOperator *binary, Demand demand) {
  const Expr *left = binary->getLHS(), *right = binary->getRHS();
  if (binary->isCommaOp()) {
    lowerUnused(cx, left);
    lower(cx, right, demand);
  } else if (binary->isLogicalOp() || (binary->isEqualityOp() && (isNull(cx, left) || isNull(cx, right)))) {
    lower(cx, left, Demand::Convertible);
    lower(cx, right, Demand::Convertible);
  } else if (binary->isComparisonOp() || binary->getOpcode() == BO_PtrMemI) {
    lower(cx, left, Demand::Exact);
    lower(cx, right, Demand::Exact);
  } else {
    lowerChildren(cx, binary);
  }
}

void lowerMember(Context &cx, const MemberExpr *member) {
  if (!member->isImplicitAccess())
    lower(cx, member->getBase(), member->isArrow() ? Demand::Convertible : Demand::Reference);
  lowerUse(cx, member, member->getMemberDecl());
}

/// Returns false for an expression that has no type or unevaluated operand written in it.
bool lowerTypeOperands(Context &cx, const Expr *expr) {
  if (const auto *size = dyn_cast<UnaryExprOrTypeTraitExpr>(expr)) {
    if (size->isArgumentType())
      lowerType(cx, size->getArgumentTypeInfo(), Role::Alias);
    else
      lowerUnevaluated(cx, size->getArgumentExpr());
  } else if (const auto *type = dyn_cast<CXXTypeidExpr>(expr)) {
    lowerTypeid(cx, type);
  } else if (const auto *test = dyn_cast<CXXNoexceptExpr>(expr)) {
    lowerUnevaluated(cx, test->getOperand());
  } else if (const auto *trait = dyn_cast<TypeTraitExpr>(expr)) {
    Role role =
        asksTriviality(cx.tokens[cx.tokenAt(trait->getBeginLoc())].text) ? Role::LibraryArgument : Role::TraitArgument;
    for (const TypeSourceInfo *argument : trait->getArgs()) lowerType(cx, argument, role);
  } else if (const auto *zero = dyn_cast<CXXScalarValueInitExpr>(expr)) {
    lowerType(cx, zero->getTypeSourceInfo(), Role::Value);
  } else if (const auto *argument = dyn_cast<VAArgExpr>(expr)) {
    lower(cx, argument->getSubExpr(), Demand::Reference);
    lowerType(cx, argument->getWrittenTypeInfo(), Role::Value);
  } else if (const auto *literal = dyn_cast<CompoundLiteralExpr>(expr)) {
    lowerType(cx, literal->getTypeSourceInfo(), literal->getType()->isArrayType() ? Role::Storage : Role::Value);
    lower(cx, literal->getInitializer(), Demand::Exact);
  } else if (const auto *construction = dyn_cast<CXXUnresolvedConstructExpr>(expr)) {
    // Its type is known, but an argument's is not.
    lowerType(cx, construction->getTypeSourceInfo(), Role::Value);
    lowerChildren(cx, expr);
  } else if (const auto *requirements = dyn_cast<RequiresExpr>(expr)) {
    lowerRequirements(cx, requirements);
  } else {
    return false;
  }
  return true;
}

bool endsOwned(const Expr *expr) { return isa<CXXNewExpr, StmtExpr>(expr); }

Value lowerManagedValue(Context &cx, const Expr *expr, Demand demand) {
  if (demand == Demand::Unknown || (demand == Demand::Reference && cx.templates.declaration->isTemplated()))
    return lowerToSlot(cx, expr, "it is passed to code that may keep it");
  if (std::optional<Value> result = lowerUntypedResult(cx, expr, demand)) return *result;
  if (const auto *cast = dyn_cast<CastExpr>(expr)) return lowerCast(cx, cast, demand);
  if (const auto *block = dyn_cast<BlockExpr>(expr)) return lowerBlock(cx, block, demand);
  if (const auto *paren = dyn_cast<ParenExpr>(expr)) return lower(cx, paren->getSubExpr(), demand);
  if (const auto *list = dyn_cast<InitListExpr>(expr))
    return list->getNumInits() ? lower(cx, list->getInit(0), isMoveInBraces(list) ? Demand::Exact : demand)
                               : Value{Value::Kind::Null};
  if (const auto *comma = dyn_cast<BinaryOperator>(expr); comma && comma->isCommaOp()) {
    lowerUnused(cx, comma->getLHS());
    return lower(cx, comma->getRHS(), demand);
  }
  if (const auto *call = dyn_cast<CallExpr>(expr)) return lowerCall(cx, call, demand);
  if (wantsOwned(demand) && lowerAdoptedChoice(cx, expr)) return ownedFrom(cx, OriginKind::Expression, cx.spanOf(expr));
  if (const auto *unary = dyn_cast<UnaryOperator>(expr); unary && unary->isIncrementDecrementOp())
    refuseArithmetic(cx, expr);
  lowerOperands(cx, expr, Demand::Exact);
  if (isa<CXXScalarValueInitExpr, ImplicitValueInitExpr>(expr)) return {Value::Kind::Null};
  if (!endsOwned(expr) || !cx.counts()) return {};
  Span span = cx.spanOf(expr);
  Value owned = isa<CXXNewExpr>(expr) ? takeYield(cx, span, yieldAt(cx, expr), OriginKind::New)
                                      : ownedFrom(cx, OriginKind::Expression, span);
  return settle(cx, expr, span, owned, demand);
}

} // namespace

void lowerOperands(Context &cx, const Expr *expr, Demand demand) {
  lowerName(cx, expr);
  if (const auto *name = dyn_cast<DeclRefExpr>(expr))
    lowerUse(cx, name, name->getDecl());
  else if (const auto *member = dyn_cast<MemberExpr>(expr))
    lowerMember(cx, member);
  else if (const auto *cast = dyn_cast<CastExpr>(expr))
    lowerCast(cx, cast, demand);
  else if (const auto *call = dyn_cast<CallExpr>(expr))
    lowerCall(cx, call, demand);
  else if (const auto *construction = dyn_cast<CXXConstructExpr>(expr))
    lowerConstruction(cx, construction);
  else if (const auto *binary = dyn_cast<BinaryOperator>(expr))
    lowerBinary(cx, binary, demand);
  else if (const auto *choice = dyn_cast<AbstractConditionalOperator>(expr))
    lowerChoice(cx, choice, demand);
  else if (const auto *paren = dyn_cast<ParenExpr>(expr))
    lower(cx, paren->getSubExpr(), demand);
  else if (const auto *lambda = dyn_cast<LambdaExpr>(expr))
    lowerLambda(cx, lambda);
  else if (const auto *allocation = dyn_cast<CXXNewExpr>(expr))
    lowerNew(cx, allocation);
  else if (const auto *thrown = dyn_cast<CXXThrowExpr>(expr))
    lowerThrow(cx, thrown);
  else if (const auto *statements = dyn_cast<StmtExpr>(expr))
    lowerStatementExpression(cx, statements);
  else if (const auto *rewritten = dyn_cast<CXXRewrittenBinaryOperator>(expr))
    lower(cx, rewritten->getSemanticForm(), demand);
  else if (const auto *predefined = dyn_cast<PredefinedExpr>(expr))
    keepFunctionName(cx, predefined);
  else if (isa<InitListExpr, CXXParenListInitExpr, ArrayInitLoopExpr>(expr))
    lowerAggregate(cx, expr, storageFor(cx, expr->getType()));
  else if (const auto *unary = dyn_cast<UnaryOperator>(expr);
           unary && (unary->getOpcode() == UO_LNot || unary->getOpcode() == UO_Deref))
    lower(cx, unary->getSubExpr(), Demand::Convertible);
  else if (const auto *suspension = dyn_cast<CoroutineSuspendExpr>(expr))
    lower(cx, suspension->getOperand(), Demand::Exact);
  else if (!lowerTypeOperands(cx, expr))
    lowerChildren(cx, expr);

  noteTemporary(cx, expr);
  if (!isa<CallExpr, CXXConstructExpr, CXXThrowExpr>(expr)) noteStep(cx, expr);
}

Value lower(Context &cx, const Expr *expr, Demand demand) {
  if (!expr) return {};
  if (const auto *full = dyn_cast<FullExpr>(expr)) return lower(cx, full->getSubExpr(), demand);
  if (const auto *expansion = dyn_cast<PackExpansionExpr>(expr)) return lower(cx, expansion->getPattern(), demand);
  if (isa<CXXDefaultArgExpr, CXXDefaultInitExpr>(expr)) {
    noteStep(cx, expr);
    return {Value::Kind::Null};
  }
  if (isa<OpaqueValueExpr>(expr)) return {};
  if (isNull(cx, expr) && !cx.types.isManaged(expr->IgnoreParenImpCasts()->getType()) &&
      !isa<MaterializeTemporaryExpr>(expr)) {
    if (const Expr *written = expr->IgnoreParenImpCasts(); !isa<CXXNullPtrLiteralExpr, IntegerLiteral>(written))
      lowerOperands(cx, written, Demand::Exact);
    return {Value::Kind::Null};
  }
  QualType type = expr->getType();
  if (type.isNull()) {
    lowerChildren(cx, expr);
  } else if (cx.types.isManaged(type)) {
    if (cx.unit.hasProfiles() && expr->getBeginLoc().isValid()) cx.noteType(cx.spanOf(expr), type);
    return expr->isGLValue() ? lowerVariable(cx, expr, demand) : lowerManagedValue(cx, expr, demand);
  } else if (expr->isGLValue() && type->isArrayType() && cx.types.isManaged(cx.ast.getBaseElementType(type))) {
    lowerPlace(cx, expr, demand != Demand::Target);
  } else if (expr->isTypeDependent()) {
    return lowerGeneric(cx, expr, demand);
  } else {
    lowerOperands(cx, expr, demand);
  }
  return {};
}

void lowerUnused(Context &cx, const Expr *expr) {
  lower(cx, expr, expr->isGLValue() ? Demand::Target : Demand::Convertible);
}

void lowerUnevaluated(Context &cx, const Expr *expr) {
  llvm::SaveAndRestore unevaluated(cx.isUnevaluated, true);
  if (expr) lower(cx, expr, expr->isGLValue() || expr->isTypeDependent() ? Demand::Target : Demand::Exact);
}

void lowerDefaultArgument(Context &cx, const ParmVarDecl *parameter) {
  Site site;
  llvm::SaveAndRestore here(cx.site, &site);
  llvm::SaveAndRestore<Frame *> outside(cx.frame, nullptr);
  llvm::SaveAndRestore scope(cx.templates, {cx.templates.declaration});
  const Expr *value = parameter->getInit();
  Arguments alone;
  if (hasMark(parameter, "arc.consumed"))
    lowerRetained(cx, value, "the parameter is consumed");
  else if (isView(parameter, cx.types))
    lowerArgument(cx, value, Passing::View, alone);
  else
    lower(cx, value, parameter->getType()->isReferenceType() ? Demand::Reference : Demand::Exact);
}

} // namespace arc::rewriter
