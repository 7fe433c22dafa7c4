#include "lowering/statements/constructors.h"

#include "lowering/expressions/initializers.h"
#include "lowering/expressions/values.h"
#include "lowering/templates/evidence.h"
#include "lowering/types/written-types.h"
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

/// The arguments of an initialiser before which a comma can stand without changing their meaning.
llvm::SmallVector<const Expr *, 4> operandsOf(const Context &cx, const CXXCtorInitializer *initializer) {
  const Expr *init = initializer->getInit()->IgnoreImplicit();
  llvm::SmallVector<const Expr *, 4> operands{initializer->getInit()};
  const auto *construction = dyn_cast<CXXConstructExpr>(init);
  bool isOwnList = init->getEndLoc() == initializer->getRParenLoc();
  if (isOwnList && (construction || isa<InitListExpr, ParenListExpr, CXXParenListInitExpr>(init)))
    operands =
        llvm::to_vector<4>(llvm::map_range(init->children(), [](const Stmt *child) { return cast<Expr>(child); }));
  llvm::erase_if(operands, [&](const Expr *operand) {
    const Expr *written = operand->IgnoreUnlessSpelledInSource();
    return isa<InitListExpr, CXXDefaultArgExpr, CXXDefaultInitExpr, ImplicitValueInitExpr, PackExpansionExpr,
               StringLiteral, OverloadExpr>(written) ||
           cx.tokens.is(cx.unit.sources.tokenAt(written->getBeginLoc()).value_or(0), "{") ||
           (isa<IntegerLiteral, GNUNullExpr>(written) && !operand->getType()->isArithmeticType());
  });
  return operands;
}

/// The operand before which the parameters must be held. Null if nothing needs that.
const Expr *placeToHold(const Context &cx, const CXXConstructorDecl *constructor) {
  const Expr *latest = nullptr;
  for (const CXXCtorInitializer *initializer : constructor->inits()) {
    if (!initializer->isWritten()) continue;
    llvm::SmallVector<const Expr *, 4> operands = operandsOf(cx, initializer);
    for (const Expr *operand : operands)
      if (runsUserCode(cx, operand)) return operand;
    if (!operands.empty()) latest = operands.front();
    if (latest && (runsUserCode(cx, initializer->getInit()) || mayConstructUsersClass(cx, initializer))) return latest;
  }
  return nullptr;
}

/// Whether it is not written, or comes before the first operand that the constructor has as it is written.
bool hasNoPlaceToHold(const Context &cx, const CXXConstructorDecl *definition, const CXXCtorInitializer *initializer) {
  if (!initializer->isWritten()) return true;
  const auto *pattern = cast_or_null<CXXConstructorDecl>(definition->getTemplateInstantiationPattern());
  for (const CXXCtorInitializer *written : (pattern ? pattern : definition)->inits()) {
    if (!written->isWritten()) continue;
    if (!operandsOf(cx, written).empty()) return false;
    if (written->getSourceLocation() == initializer->getSourceLocation()) return true;
  }
  return false;
}

/// Whether it may release an object, as far as the bodies in sight show.
bool mayDropOwner(const Context &cx, const Stmt *node, llvm::DenseSet<const Decl *> &seen);

bool mayDropOwner(const Context &cx, const FunctionDecl *function, llvm::DenseSet<const Decl *> &seen) {
  if (!function || !seen.insert(function).second) return false;
  const auto *method = dyn_cast<CXXMethodDecl>(function);
  const auto *constructor = dyn_cast_or_null<CXXConstructorDecl>(function->getDefinition());
  if (cx.unit.sources.kindOf(function->getLocation()) == FileKind::System)
    return method && !constructor && !method->isConst() &&
           cx.types.mentionsManaged(cx.ast.getRecordType(method->getParent()));
  if (!function->getBody()) return !function->isDefaulted();
  return mayDropOwner(cx, function->getBody(), seen) ||
         (constructor && llvm::any_of(constructor->inits(), [&](const CXXCtorInitializer *initializer) {
            return mayDropOwner(cx, initializer->getInit(), seen);
          }));
}

bool mayDropOwner(const Context &cx, const Stmt *node, llvm::DenseSet<const Decl *> &seen) {
  if (!node || isa<LambdaExpr>(node)) return false;
  if (const auto *given = dyn_cast<CXXDefaultInitExpr>(node)) return mayDropOwner(cx, given->getExpr(), seen);
  const auto *call = dyn_cast<CallExpr>(node);
  const auto *construction = dyn_cast<CXXConstructExpr>(node);
  const auto *binary = dyn_cast<BinaryOperator>(node);
  return (call && (!call->getDirectCallee() || mayDropOwner(cx, call->getDirectCallee(), seen))) ||
         (construction && mayDropOwner(cx, construction->getConstructor(), seen)) ||
         (binary && binary->isAssignmentOp() && cx.types.isManaged(binary->getType())) ||
         llvm::any_of(node->children(), [&](const Stmt *child) { return mayDropOwner(cx, child, seen); });
}

} // namespace

bool mayDropBeforeHolding(const Context &cx, const CXXConstructorDecl *constructor) {
  llvm::DenseSet<const Decl *> seen;
  if (const auto *definition = cast_or_null<CXXConstructorDecl>(constructor->getDefinition()))
    return llvm::any_of(definition->inits(), [&](const CXXCtorInitializer *initializer) {
      return hasNoPlaceToHold(cx, definition, initializer) && mayDropOwner(cx, initializer->getInit(), seen);
    });
  // Whatever could run without being written.
  auto isMadeWithDrop = [&](QualType type) {
    const CXXRecordDecl *record = type->getAsCXXRecordDecl();
    return record && llvm::any_of(record->ctors(), [&](const CXXConstructorDecl *each) {
             return each->isDefaultConstructor() && mayDropOwner(cx, each, seen);
           });
  };
  const CXXRecordDecl *record = constructor->getParent();
  return llvm::any_of(record->bases(), [&](const CXXBaseSpecifier &base) { return isMadeWithDrop(base.getType()); }) ||
         llvm::any_of(record->fields(), [&](const FieldDecl *field) {
           return mayDropOwner(cx, field->getInClassInitializer(), seen) || isMadeWithDrop(field->getType());
         });
}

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
  if (!parameter->getIdentifier()) return false;
  if (cx.types.isManaged(parameter->getType()))
    return cx.types.ownershipOf(parameter) == Ownership::Strong && cx.optimizer.whyBorrowed(parameter).empty();
  return mayBeManaged(parameter->getType()) && factsOf(cx, parameter).has(Fact::Managed) &&
         factsOf(cx, cast<Decl>(parameter->getDeclContext())).has(Fact::Defined) &&
         llvm::is_contained({Ownership::None, Ownership::Strong}, cx.types.writtenOwnership(parameter));
}

} // namespace arc::rewriter
