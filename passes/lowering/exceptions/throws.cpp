#include "lowering/exceptions/throws.h"

#include "lowering/expressions/values.h"
#include "lowering/frame.h"
#include "lowering/partners.h"
#include "lowering/templates/evidence.h"

using namespace clang;

namespace arc::rewriter {
namespace {

void throwObject(Context &cx, const CXXThrowExpr *thrown) {
  const Expr *object = thrown->getSubExpr();
  Span span = cx.spanOf(thrown), operand = cx.spanOf(object);
  if (cx.isManual) {
    lower(cx, object, Demand::Exact);
    if (cx.isSjlj()) cx.draft.replace(span, spell::call(Shim::ThrowUnowned, operand));
    return;
  }
  const Expr *earlier = cx.site->destructibleTemporary;
  Value value = lowerRetained(cx, object, "the exception owns what is thrown");
  // The jump would skip the operand's temporaries, so they end with a lambda.
  if (cx.isSjlj() && std::exchange(cx.site->destructibleTemporary, earlier) != earlier)
    cx.respell(operand, spell::inOwnScope);
  CallName name = cx.draft.operation(Call::Throw, span, cx.tokens.spell(operand),
                                     "the exception keeps the object until its last handler ends");
  noteGivenUp(cx, name, value);
  cx.draft.replace(span, spell::call(name, operand));
}

} // namespace

void lowerThrow(Context &cx, const CXXThrowExpr *thrown) {
  const Expr *operand = thrown->getSubExpr();
  bool isGeneric = operand && operand->isTypeDependent() && servesManaged(cx, operand);
  if (!cx.unit.hasExceptions && !cx.isSjlj()) {
    cx.refuse(thrown->getThrowLoc(),
              "cannot use 'throw' with exceptions disabled; objects can be thrown with --exceptions=sjlj");
  } else if (!operand) {
    if (cx.isSjlj()) cx.draft.replace(cx.spanOf(thrown), spell::call(Shim::Rethrow, {}));
  } else if (cx.types.isManaged(operand->getType()) || (isGeneric && cx.isSjlj())) {
    throwObject(cx, thrown);
  } else if (cx.isSjlj()) {
    cx.refuse(thrown->getSourceRange(),
              "with --exceptions=sjlj only a managed object can be thrown, such as a new arc::Exception");
  } else {
    lower(cx, operand, isGeneric ? Demand::Target : Demand::Exact);
    if (isGeneric)
      cx.wrapInCall(Call::GenericThrow, cx.spanOf(operand), "if an object is thrown, the exception owns it");
  }
  noteStep(cx, thrown);
}

void keepFunctionName(Context &cx, const PredefinedExpr *name) {
  bool isPlain =
      name->getIdentKind() == PredefinedIdentKind::Func || name->getIdentKind() == PredefinedIdentKind::Function;
  if (cx.isSjlj() && cx.frame && cx.frame->isInTry && isPlain && name->getFunctionName())
    cx.draft.replace(cx.spanOf(name), "\"" + name->getFunctionName()->getString().str() + "\"");
}

} // namespace arc::rewriter
