#include "lowering/closures/lambdas.h"

#include "lowering/closures/captures.h"
#include "lowering/expressions/initializers.h"
#include "lowering/statements/functions.h"
#include "lowering/templates/dependent-expressions.h"
#include "lowering/templates/evidence.h"
#include "lowering/templates/signatures.h"
#include "lowering/types/wrappers.h"
#include "lowering/types/written-types.h"

using namespace clang;

namespace arc::rewriter {
namespace {

void lowerInitCapture(Context &cx, const VarDecl *variable) {
  const Expr *value = scalarIn(variable->getInit());
  bool isReference = variable->getType()->isReferenceType();
  if (!isReference && value && variable->getType()->isDependentType())
    lowerGenericCopy(cx, value, "`" + variable->getNameAsString() + "`");
  else
    initialize(cx, variable->getInit(),
               {{cx.types.ownershipOf(variable), Form::Slot}, "`" + variable->getNameAsString() + "`", isReference});
  if (!isReference && !cx.isManual) cx.slotVariables.insert(variable);
}

Capture describe(const Context &cx, const VarDecl *variable, bool byReference) {
  bool isManaged = cx.types.isManaged(variable->getType().getNonReferenceType());
  return {variable->getNameAsString(), isManaged ? cx.types.ownershipOf(variable) : Ownership::None, byReference};
}

} // namespace

void lowerLambda(Context &cx, const LambdaExpr *lambda) {
  Span whole = cx.spanOf(lambda), introducer = cx.spanOf(lambda->getIntroducerRange());
  Closure closure{cx.tokens.rangeOf(whole), false, ClosureHome::Stack, {}};
  Captures used = capturesOf(lambda);
  std::vector<const VarDecl *> copies;
  auto copy = [&](const VarDecl *variable) {
    closure.captures.push_back(describe(cx, variable, false));
    Text text = owningCapture(cx, variable, introducer, false);
    if (!text.empty()) copies.push_back(variable);
    return text;
  };

  for (const LambdaCapture &capture : lambda->explicit_captures()) {
    const auto *variable = capture.capturesVariable() ? dyn_cast<VarDecl>(capture.getCapturedVar()) : nullptr;
    if (!variable) continue;
    if (lambda->isInitCapture(&capture)) lowerInitCapture(cx, variable);
    if (lambda->isInitCapture(&capture) || capture.getCaptureKind() == LCK_ByRef) {
      closure.captures.push_back(describe(cx, variable, capture.getCaptureKind() == LCK_ByRef));
    } else if (Text text = copy(variable); !text.empty()) {
      cx.draft.replace(cx.spanOf({capture.getLocation(),
                                  capture.isPackExpansion() ? capture.getEllipsisLoc() : capture.getLocation()}),
                       text);
    }
  }
  Text added;
  for (const Captured &capture : used) {
    if (capture.written || !capture.variable || isa<DecompositionDecl>(capture.variable)) continue;
    if (capture.kind != Captured::Copy)
      closure.captures.push_back(describe(cx, capture.variable, true));
    else if (Text text = copy(capture.variable); !text.empty())
      added += spell::furtherCapture(text);
  }
  if (!added.empty()) cx.draft.wrap(added, only(introducer.last()), {});
  if (llvm::any_of(used, [](const Captured &each) { return !each.variable; }))
    closure.captures.push_back({"this", Ownership::None, false});

  CopiedVariables inside(cx);
  for (const VarDecl *variable : copies) inside.add(variable);
  const CXXMethodDecl *call = lambda->getCallOperator();
  llvm::SaveAndRestore scope(cx.templates, scopeOf(cx, call));
  auto signature = call->getTypeSourceInfo()->getTypeLoc().getAsAdjusted<FunctionProtoTypeLoc>();
  TypeLoc result = lambda->hasExplicitResultType() ? signature.getReturnLoc() : TypeLoc();
  TemplateSignature generic{call->getDescribedFunctionTemplate()};
  {
    llvm::SaveAndRestore inSignature(cx.templates, signatureScopeOf(cx, call, generic));
    for (const ParmVarDecl *parameter : call->parameters()) lowerParameter(cx, parameter);
    if (result) lowerDeclarator(cx, {result, roleOfResult(call, cx.types)});
  }
  lowerConstraint(cx, call->getTrailingRequiresClause());
  lowerBody(cx, {call, "lambda", whole, call->parameters(), call->getReturnType(), result, lambda->getBody()});
  cx.draft.plan.closures.push_back(std::move(closure));
}

} // namespace arc::rewriter
