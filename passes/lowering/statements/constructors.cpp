#include "lowering/statements/constructors.h"

#include "lowering/expressions/initializers.h"
#include "lowering/expressions/values.h"
#include "lowering/templates/evidence.h"
#include "lowering/types/written-types.h"
#include "semantics/early-drops.h"
#include "semantics/library.h"

using namespace clang;

namespace arc::rewriter {
namespace {

/// Whether it runs code of the user's, which might drop the last owner of a parameter.
bool runsUserCode(const Context &cx, const Stmt *node) {
  if (isa<LambdaExpr, BlockExpr>(node)) return false;
  if (isa<CXXUnresolvedConstructExpr>(node)) return true;
  if (const Expr *operand = movedOrForwardedBy(node)) return runsUserCode(cx, operand);
  const auto *call = dyn_cast<CallExpr>(node);
  const auto *construction = dyn_cast<CXXConstructExpr>(node);
  const auto *binary = dyn_cast<BinaryOperator>(node);
  const FunctionDecl *callee = call ? call->getDirectCallee() : construction ? construction->getConstructor() : nullptr;
  if (callee ? !callee->isDefaulted() && cx.unit.sources.kindOf(callee->getLocation()) != FileKind::System
             : call != nullptr)
    return true;
  return (binary && binary->isAssignmentOp()) ||
         llvm::any_of(node->children(), [&](const Stmt *child) { return child && runsUserCode(cx, child); });
}

/// Whether it initialises something whose dependent type may be a class of the user's.
bool mayConstructUsersClass(const Context &cx, const CXXCtorInitializer *initializer) {
  const FieldDecl *field = initializer->getAnyMember();
  QualType type = (field ? field->getType() : initializer->getTypeSourceInfo()->getType()).getCanonicalType();
  if (!type->isDependentType() || !type->getPointeeType().isNull() || (field && factsOf(cx, field).has(Fact::Managed)))
    return false;
  const auto *instance = dyn_cast<TemplateSpecializationType>(type);
  const TemplateDecl *primary = instance ? instance->getTemplateName().getAsTemplateDecl() : nullptr;
  return !primary || cx.unit.sources.kindOf(primary->getLocation()) != FileKind::System;
}

/// The operand before which the parameters must be held. Null if nothing needs that.
const Expr *placeToHold(const Context &cx, const CXXConstructorDecl *constructor) {
  const Expr *latest = nullptr;
  for (const CXXCtorInitializer *initializer : constructor->inits()) {
    if (!initializer->isWritten()) continue;
    llvm::SmallVector<const Expr *, 4> operands = operandsOf(initializer, cx.unit);
    for (const Expr *operand : operands)
      if (runsUserCode(cx, operand)) return operand;
    if (!operands.empty()) latest = operands.front();
    if (latest && (runsUserCode(cx, initializer->getInit()) || mayConstructUsersClass(cx, initializer))) return latest;
  }
  return nullptr;
}

} // namespace

bool lowerMemberInitializers(Context &cx, const CXXConstructorDecl *constructor) {
  llvm::SaveAndRestore<const FunctionDecl *> initializing(cx.initializing, constructor);
  for (const CXXCtorInitializer *initializer : constructor->inits()) {
    if (!initializer->isWritten()) continue;
    *cx.site = {};
    lowerType(cx, initializer->getTypeSourceInfo(), Role::Unmanaged);
    const FieldDecl *field = initializer->getAnyMember();
    initialize(cx, initializer->getInit(), field ? storageFor(cx, field) : Destination());
  }

  Convention convention = conventionOf(constructor, cx.types);
  Text offers;
  const Expr *place = cx.isManual ? nullptr : placeToHold(cx, constructor);
  // The body claims them in order, and finds the newest offer soonest.
  for (const ParmVarDecl *parameter : llvm::reverse(constructor->parameters())) {
    if (!place || !needsEarlyHold(cx, parameter) || convention.consumes(parameter->getFunctionScopeIndex())) continue;
    std::string name = parameter->getNameAsString();
    Span span = cx.spanOf(place);
    Call call = cx.types.isManaged(parameter->getType()) ? Call::OfferToBody : Call::GenericOfferToBody;
    CallName offer = cx.draft.operation(
        call, span, name, "`" + name + "` must outlive the member initialisers, which run before it is held");
    offers = spell::list(offers, spell::call(offer, spell::expanded(name, parameter->isParameterPack())));
  }
  if (!offers.empty()) cx.draft.replace(cx.spanOf(place), spell::parenthesized(spell::list(offers, cx.spanOf(place))));
  return !offers.empty();
}

bool needsEarlyHold(Context &cx, const ParmVarDecl *parameter) {
  if (!parameter->getIdentifier() || !cx.optimizer.whyBorrowed(parameter).empty()) return false;
  if (cx.types.isManaged(parameter->getType())) return cx.types.ownershipOf(parameter) == Ownership::Strong;
  return mayBeManaged(parameter->getType()) && factsOf(cx, parameter).has(Fact::Managed) &&
         factsOf(cx, cast<Decl>(parameter->getDeclContext())).has(Fact::Defined) &&
         llvm::is_contained({Ownership::None, Ownership::Strong}, cx.types.writtenOwnership(parameter));
}

} // namespace arc::rewriter
