#include "lowering/templates/dependent-slots.h"

#include "lowering/templates/evidence.h"
#include "lowering/templates/signatures.h"
#include "semantics/library.h"

#include <clang/AST/ASTLambda.h>

using namespace clang;

namespace arc::rewriter {
namespace {

/// A trait is given pointers, and makes no slot of them. One that asks for a call's result may find one.
bool isResultOfTrait(QualType type, const Types &types) {
  const auto *name = dyn_cast<DependentNameType>(type);
  const Type *scope = name ? name->getQualifier()->getAsType() : nullptr;
  const auto *instance = dyn_cast_or_null<TemplateSpecializationType>(scope);
  const TemplateDecl *trait = instance ? instance->getTemplateName().getAsTemplateDecl() : nullptr;
  if (!trait || trait->getName().contains("result")) return false;
  ArgumentUse use = useOfArguments(trait, types);
  return use == ArgumentUse::Trait || use == ArgumentUse::Predicate;
}

class DependentSlot {
public:
  DependentSlot(Context &cx, TypeLoc written, Role role)
      : cx(cx), scope(cx.templates), written(written), type(written.getType().getCanonicalType()), role(role),
        parameter(dyn_cast<TemplateTypeParmType>(type->isPointerType() ? type->getPointeeType() : type)),
        owner(parameter ? templateAtDepth(scope.declaration, parameter->getDepth()) : nullptr),
        isInOwnSignature(scope.signature && dependsOn(type, scope.signature->owner)) {}

  Wrappers choose(Ownership ownership) {
    if (ownership == Ownership::Weak && !isByValue(role))
      return {isInOwnSignature && parameter ? Shim::Weak : Shim::WeakSlot};
    facts = factsOf(cx, written);
    if (!facts.has(Fact::Reaches)) return {};
    if (scope.isPattern && parameter) return forPattern();
    if (owner) where = occurrencesOf(owner, parameter->getIndex(), cx.types);
    Wrappers wrappers = type->isPointerType() ? forPointer(ownership) : forName(ownership);
    if (isInOwnSignature && !wrappers.empty() && !wrappers.front().overload)
      scope.signature->change = written.getSourceRange();
    return wrappers;
  }

private:
  bool mayBeStrong() const {
    if (!parameter) return !isResultOfTrait(type, cx.types);
    if (!owner || where.namesSlot()) return true;
    // A library may call a function template with a slot.
    if (isa<FunctionTemplateDecl>(owner)) return !isInOwnSignature;
    const auto *primary = dyn_cast<TemplateDecl>(owner);
    return primary && useOfArguments(primary, cx.types) == ArgumentUse::Stored;
  }

  bool mayBeSlot() const { return mayBeStrong() || facts.hasAny({Fact::Weak, Fact::Unretained}); }

  /// For a type from which the signature must go on deducing. Empty if it need not.
  std::optional<Wrappers> forOverload() const {
    if (!isInOwnSignature || !owner || !where.needsOverload() || where.asStoredPointer != type->isPointerType())
      return std::nullopt;
    const FunctionDecl *function = scope.signature->owner->getTemplatedDecl();
    unsigned index = parameter->getIndex();
    bool isDeducedElsewhere = where.asValue || (where.asStoredPointer && where.asStorage);
    if (index >= mostOverloadedParameters || (isDeducedElsewhere && !hasSharedNames(cx, function))) return std::nullopt;
    std::vector<unsigned> masks = overloadsOf(cx, function);
    auto isStored = [&](unsigned mask) { return mask >> index & 1; };
    if (llvm::none_of(masks, isStored)) return Wrappers();
    if (isLambdaCallOperator(function) || llvm::all_of(masks, isStored)) return Wrappers{Shim::Strong};
    scope.signature->overloaded |= 1U << index;
    return Wrappers{{Shim::Strong, index}};
  }

  Wrappers forPattern() const {
    unsigned index = parameter->getIndex();
    if (!scope.patternOverloads || !type->isPointerType() || !wantsSlot(role) || index >= mostOverloadedParameters)
      return {};
    *scope.patternOverloads |= 1U << index;
    return {{Shim::Strong, index}};
  }

  Wrappers forPointer(Ownership ownership) const {
    if (!facts.has(Fact::Managed) || !wantsSlot(role) || ownership != Ownership::Strong || scope.isPattern) return {};
    return forOverload().value_or(Wrappers{Shim::Slot});
  }

  Wrappers forStorage(Ownership ownership) const {
    if (ownership != Ownership::Strong) return mayBeSlot() ? Wrappers{Shim::Plain} : Wrappers();
    if (where.namesSlot()) return {};
    bool keepsUnretained = role == Role::LibraryArgument && facts.has(Fact::Unretained);
    return forOverload().value_or(Wrappers{keepsUnretained ? Shim::Stored : Shim::Slot});
  }

  Wrappers forValue() const {
    if (facts.has(Fact::Reference) && parameter && !isa_and_nonnull<FunctionTemplateDecl>(owner))
      return {Shim::Slot, Shim::Plain};
    if (role == Role::Parameter && parameter && !where.namesSlot()) return {};
    // It may be all that the parameter is deduced from.
    if (role == Role::Value && isInOwnSignature && parameter && !where.namesSlot()) return {};
    if (role == Role::Result && isInOwnSignature && mayReturnSlot(cx, scope.signature->owner->getTemplatedDecl()))
      return {};
    return mayBeSlot() ? Wrappers{Shim::Plain} : Wrappers();
  }

  Wrappers forName(Ownership ownership) const {
    if (wantsSlot(role)) return forStorage(ownership);
    if (isByValue(role)) return forValue();
    // Overload resolution alone tries a managed class on many traits, which ask nothing about a pointer to it.
    if (scope.evidence == TemplateScope::Evidence::Arguments && !isInvolved(cx, {Fact::Mentions})) return {};
    if (role == Role::PredicateArgument) return mayBeSlot() ? Wrappers{Shim::Unqualified} : Wrappers();
    bool wantsPointer = role == Role::UserArgument || role == Role::Static || role == Role::TraitArgument;
    return wantsPointer && mayBeStrong() ? Wrappers{Shim::Bare} : Wrappers();
  }

  Context &cx;
  const TemplateScope &scope;
  TypeLoc written;
  QualType type;
  Role role;
  const TemplateTypeParmType *parameter; ///< What the type is, or points to.
  const Decl *owner;                     ///< The template of that parameter.
  bool isInOwnSignature;
  Facts facts;
  Occurrences where;
};

} // namespace

Wrappers wrappersForDependent(Context &cx, TypeLoc written, Role role, Ownership ownership) {
  return DependentSlot(cx, written, role).choose(ownership);
}

} // namespace arc::rewriter
