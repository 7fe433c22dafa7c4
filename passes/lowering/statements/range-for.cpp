#include "lowering/statements/range-for.h"

#include "lowering/expressions/expressions.h"
#include "lowering/statements/jumps.h"
#include "lowering/statements/variables.h"
#include "lowering/templates/evidence.h"
#include "lowering/types/printed-types.h"

using namespace clang;

namespace arc::rewriter {
namespace {

/// How the body can take hold of an element that arrives as a plain pointer. Empty if only a slot class can.
std::optional<Call> holdOf(const Context &cx, const VarDecl *variable) {
  const Expr *element = variable->getInit() ? variable->getInit()->IgnoreImplicit() : nullptr;
  QualType type = variable->getType();
  if (!element || cx.isManual || !cx.types.isManaged(type.getNonReferenceType()) ||
      !cx.types.isManaged(element->getType()) || type->isDependentType() ||
      cx.types.ownershipOf(variable) != Ownership::Strong)
    return std::nullopt;
  if (element->isGLValue())
    return type->isReferenceType() || cx.types.ownershipOf(element) == Ownership::Weak ? std::nullopt
                                                                                       : std::optional(Call::Retain);
  const auto *call = dyn_cast<CallExpr>(element);
  const FunctionDecl *callee = call ? call->getDirectCallee() : nullptr;
  if (!callee || cx.types.isLibraryTemplate(callee)) return std::nullopt;
  return cx.types.isDialect(callee) ? Call::ClaimOffer : Call::Retain;
}

} // namespace

void lowerRangeFor(Context &cx, const CXXForRangeStmt *loop, TokenIndex owner) {
  lower(cx, loop->getRangeInit(), Demand::Reference);
  if (loop->getRangeInit()->isTypeDependent() && factsOf(cx, loop->getLoopVariable()).has(Fact::OwnsElement))
    cx.wrapInCall(Call::GenericElements, cx.spanOf(loop->getRangeInit()),
                  "the loop's variable is strong if it is an object, and the elements are not");
  const auto *range = cast<VarDecl>(loop->getRangeStmt()->getSingleDecl());
  if (extendsTemporary(cx, range)) {
    cx.frame->addSlot({0, SlotRole::Local, "(range)", "", Ownership::None,
                       cx.unit.sources.rangeOf(loop->getRangeInit()->getSourceRange())});
    cx.frame->live.back().unlinked = cx.frame->live.size() - 1;
    cx.frame->pushDestructor();
  }
  noteStep(cx, loop);

  const VarDecl *variable = loop->getLoopVariable();
  noteStep(cx, variable);
  std::optional<Call> hold = variable->hasAttr<CleanupAttr>() ? std::nullopt : holdOf(cx, variable);
  if (!hold) {
    lowerLoopVariable(cx, variable);
    QualType type = variable->getType();
    if (!cx.isSjlj() || !type->isDependentType() || type->isReferenceType() || !variable->getIdentifier())
      return lowerLoopBody(cx, loop->getBody(), owner);
    // Whatever type it turns out to have, a jump must destroy it.
    return lowerLoopBody(cx, loop->getBody(), owner, [&](EditIndex edit, Break line) {
      pushCleanup(cx, Cleanup::Kind::Destructor, variable->getNameAsString(), only(cx.tokenAt(variable->getLocation())),
                  edit, line, std::nullopt);
    });
  }
  if (variable->getType()->isReferenceType()) {
    // The reference would be all that keeps the temporary, so it becomes the variable that does.
    Span type{cx.tokenAt(loop->getInit() ? loop->getInit()->getEndLoc() : loop->getForLoc()) + 1,
              cx.tokenAt(variable->getLocation())};
    while (cx.tokens.is(type.begin, "(") || cx.tokens.is(type.begin, ";")) ++type.begin;
    for (TokenIndex at = type.begin; at < type.end; ++at) cx.claimedTokens.insert(at);
    std::string printed = printType(cx, variable->getType().getNonReferenceType().getUnqualifiedType());
    cx.draft.replace({type.begin, type.end + 1}, {printed + (printed.ends_with('*') ? "" : " "), only(type.end)});
    cx.plainVariables.insert(variable);
  } else {
    Declarator declarator{variable->getTypeSourceInfo()->getTypeLoc(), Role::Value, variable};
    declarator.spellsDeduced = true;
    lowerDeclarator(cx, declarator);
  }
  lowerLoopBody(cx, loop->getBody(), owner, [&](EditIndex edit, Break line) {
    cx.frame->declare(cx, variable, SlotRole::Local);
    holdVariable(cx, variable, variable->getNameAsString(), hold, edit, line);
  });
}

} // namespace arc::rewriter
