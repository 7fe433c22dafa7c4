#include "semantics/effects.h"

#include "semantics/captures.h"
#include "semantics/library.h"
#include "semantics/steps.h"
#include "semantics/walks.h"

using namespace clang;

namespace arc::rewriter {
namespace {

/// What an assignment, an increment or a decrement changes.
const Expr *targetOf(const Stmt *node) {
  if (const auto *binary = dyn_cast<BinaryOperator>(node)) return binary->isAssignmentOp() ? binary->getLHS() : nullptr;
  const auto *unary = dyn_cast<UnaryOperator>(node);
  return unary && unary->isIncrementDecrementOp() ? unary->getSubExpr() : nullptr;
}

const Expr *placeReadBy(const Stmt *node) {
  const auto *cast = dyn_cast<CastExpr>(node);
  return cast && cast->getCastKind() == CK_LValueToRValue ? cast->getSubExpr() : nullptr;
}

/// `isKept` says that a reference to the node's variable may be kept.
void findChanges(const Stmt *node, bool isKept, bool countsAssignments, VariableSet &found) {
  if (const auto *name = dyn_cast<DeclRefExpr>(node); name && isKept) found.insert(name->getDecl());
  const Expr *target = targetOf(node);
  const auto *cast = dyn_cast<CastExpr>(node);
  bool passesOn = isa<ParenExpr, FullExpr>(node) || (cast && cast->getCastKind() == CK_NoOp);
  // A closure may run in the middle of any statement.
  countsAssignments |= isa<LambdaExpr, BlockExpr>(node);
  forEachChild(node, [&](const Stmt *child) {
    bool keeps = child == target ? isKept || countsAssignments
                 : passesOn      ? isKept
                                 : isa<Expr, DeclStmt, AsmStmt, ReturnStmt>(node) && !placeReadBy(node);
    findChanges(child, keeps && isa<Expr>(child) && llvm::cast<Expr>(child)->isGLValue(), countsAssignments, found);
  });
}

bool onlyComputes(const Expr *node) {
  return isa<IntegerLiteral, FloatingLiteral, CharacterLiteral, StringLiteral, CXXBoolLiteralExpr,
             CXXNullPtrLiteralExpr, GNUNullExpr, PredefinedExpr, SourceLocExpr, CXXThisExpr, ParenExpr, FullExpr,
             CastExpr, UnaryOperator, BinaryOperator, ConditionalOperator, ArraySubscriptExpr, MemberExpr, DeclRefExpr,
             InitListExpr, UnaryExprOrTypeTraitExpr, CXXScalarValueInitExpr, ImplicitValueInitExpr,
             MaterializeTemporaryExpr, CXXDefaultArgExpr>(node);
}

} // namespace

VariableSet exposedIn(const Stmt *body) {
  VariableSet found;
  findChanges(body, false, false, found);
  return found;
}

Effects::Effects(const Expr *whole, const DeclContext *function, const VariableSet &exposed, const Types &types)
    : function(function), exposed(exposed), types(types) {
  findChanges(whole, false, true, assigned);
}

bool Effects::isSteady(const ValueDecl *decl) const {
  const auto *variable = dyn_cast<VarDecl>(decl);
  if (!variable || variable->getType()->isReferenceType() || variable->hasAttr<BlocksAttr>() ||
      types.ownershipOf(variable) == Ownership::Weak)
    return false;
  if (variable->getType().isConstQualified()) return true;
  if (!variable->hasLocalStorage() || exposed.contains(variable) || assigned.contains(variable)) return false;
  // A block's copies are const.
  return variable->getDeclContext() == function || isa<BlockDecl>(function);
}

Effect Effects::ofRead(const Expr *place) const {
  if (place->getType().isVolatileQualified()) return Effect::Writes;
  // A weak read retains, and a move empties.
  if (types.isManaged(place->getType()) && (place->isXValue() || types.ownershipOf(place) == Ownership::Weak))
    return Effect::Writes;
  const auto *name = dyn_cast<DeclRefExpr>(place->IgnoreParens());
  return name && isSteady(name->getDecl()) ? Effect::None : Effect::Reads;
}

Effect Effects::of(const Expr *node) const {
  if (const auto *block = dyn_cast<BlockExpr>(node)) return ofCaptures(block);
  if (const Expr *place = placeReadBy(node)) return ofRead(place);
  if (movedOrForwardedBy(node)) return Effect::None;
  if (const auto *given = dyn_cast<CXXDefaultArgExpr>(node))
    return given->getExpr()->isEvaluatable(function->getParentASTContext()) ? Effect::None : Effect::Writes;
  if (!onlyComputes(node) || targetOf(node) || !stepsBesideOperands(node).empty()) return Effect::Writes;
  // Such a variable may move to the heap, or be built on its first use.
  const auto *name = dyn_cast<DeclRefExpr>(node);
  const auto *variable = name ? dyn_cast<VarDecl>(name->getDecl()) : nullptr;
  if (variable && variable->getTLSKind() == VarDecl::TLS_Dynamic) return Effect::Writes;
  return (variable && variable->hasAttr<BlocksAttr>()) || isa<CXXDynamicCastExpr>(node) ? Effect::Reads : Effect::None;
}

Effect Effects::ofCaptures(const BlockExpr *block) const {
  Effect effect = Effect::None;
  for (const Captured &capture : capturesOf(block)) {
    if (!capture.variable || capture.kind != Captured::Copy) continue;
    if (!capture.type()->isScalarType() || capture.type()->isDependentType()) return Effect::Writes;
    if (!isSteady(capture.variable)) effect = Effect::Reads;
  }
  return effect;
}

OrderedOperands orderedOperandsOf(const Expr *node) {
  OrderedOperands ordered;
  forEachOperand(node, [&](const Stmt *operand) {
    if (const auto *expr = dyn_cast<Expr>(operand)) ordered.operands.push_back(expr);
  });
  const auto *binary = dyn_cast<BinaryOperator>(node);
  const auto *overloaded = dyn_cast<CXXOperatorCallExpr>(node);
  if ((binary && binary->isAssignmentOp()) || (overloaded && overloaded->isAssignmentOp()))
    std::ranges::reverse(ordered.operands);

  const auto *call = dyn_cast<CallExpr>(node);
  const auto *allocation = dyn_cast<CXXNewExpr>(node);
  bool isBuiltin = call && call->getBuiltinCallee() && call->getDirectCallee()->getName().starts_with("__");
  bool isPlainNew = allocation && !allocation->isArray() && allocation->getNumPlacementArgs() == 0 &&
                    allocation->getOperatorNew() &&
                    allocation->getOperatorNew()->isReplaceableGlobalAllocationFunction();
  if ((binary && binary->isLogicalOp()) || isa<ConditionalOperator>(node))
    ordered.certain = 1;
  else if (isPlainNew || (call && !isBuiltin) ||
           isa<CXXConstructExpr, CastExpr, ParenExpr, FullExpr, MemberExpr, UnaryOperator, BinaryOperator, InitListExpr,
               ArraySubscriptExpr, MaterializeTemporaryExpr, CXXBindTemporaryExpr, CXXStdInitializerListExpr>(node))
    ordered.certain = ordered.operands.size();
  return ordered;
}

} // namespace arc::rewriter
