#include "lowering/expressions/temporaries.h"

using namespace clang;

namespace arc::rewriter {
namespace {

/// Clang sees no destructor for such a class, since its slots are plain pointers in the source.
bool gainsDestructor(const Context &cx, const Expr *value) {
  QualType type = value->getType();
  return cx.counts() && !type.isNull() && type->isRecordType() && !type.isDestructedType() && cx.types.holdsSlots(type);
}

void noteDestructible(Context &cx, const Expr *temporary) {
  cx.site->temporaries.push_back(cx.spanOf(temporary));
  cx.site->destructibleTemporary = temporary;
}

void link(Context &cx, const Expr *temporary) {
  cx.site->temporaries.push_back(cx.spanOf(temporary));
  if (cx.isSjlj()) cx.wrapIn(Shim::Link, cx.spanOf(temporary));
}

} // namespace

void noteTemporary(Context &cx, const Expr *expr) {
  if (isa<CXXBindTemporaryExpr>(expr) && !cx.isUnevaluated) return noteDestructible(cx, expr);
  const auto *temporary = dyn_cast<MaterializeTemporaryExpr>(expr);
  if (!temporary || temporary->getExtendingDecl() || !gainsDestructor(cx, temporary)) return;
  const Expr *value = temporary->getSubExpr()->IgnoreImpCasts()->IgnoreParens();
  // What an implicit conversion or a bare list makes has no text to put a call around.
  bool isWritten = isa<LambdaExpr, CallExpr, ExplicitCastExpr, CXXTemporaryObjectExpr>(value) &&
                   value == temporary->IgnoreUnlessSpelledInSource()->IgnoreParens();
  if (isWritten)
    link(cx, temporary);
  else
    noteDestructible(cx, temporary);
}

void noteOperand(Context &cx, const Expr *operand) {
  if (!operand->isPRValue()) return;
  // In a template, Clang does not say which values become temporaries.
  if (isa<LambdaExpr>(operand->IgnoreParens()) && operand->isTypeDependent() && cx.counts())
    link(cx, operand);
  else if (gainsDestructor(cx, operand))
    noteDestructible(cx, operand);
}

} // namespace arc::rewriter
