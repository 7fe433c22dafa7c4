#include "lowering/types/wrappers.h"

#include "lowering/expressions/storage.h"
#include "lowering/templates/dependent-slots.h"
#include "lowering/templates/evidence.h"

using namespace clang;

namespace arc::rewriter {
namespace {

enum class Spelled { Plain, Weak, Unknown };

/// What the name of a managed type means in the output.
Spelled spelledAs(const Context &cx, QualType type) {
  const Expr *operand = nullptr;
  for (;; type = type.getSingleStepDesugaredType(cx.ast)) {
    if (const auto *alias = dyn_cast<TypedefType>(type)) {
      if (isa<ClassTemplateSpecializationDecl>(alias->getDecl()->getDeclContext())) return Spelled::Unknown;
      return cx.types.writtenOwnership(alias->getDecl()) == Ownership::Weak ? Spelled::Weak : Spelled::Plain;
    }
    if (isa<PointerType, BlockPointerType>(type)) return Spelled::Plain;
    if (const auto *declared = dyn_cast<DecltypeType>(type)) operand = declared->getUnderlyingExpr();
    if (const auto *declared = dyn_cast<TypeOfExprType>(type)) operand = declared->getUnderlyingExpr();
    if (!isa<ElaboratedType, UsingType, ParenType, AttributedType, MacroQualifiedType>(type)) break;
  }
  if (!operand) return Spelled::Unknown;
  const auto *name = dyn_cast<DeclRefExpr>(operand->IgnoreParens());
  bool isPlain = name ? formOf(cx, name->getDecl()) == Form::Plain : isa<CXXThisExpr>(operand->IgnoreParens());
  return isPlain ? Spelled::Plain : Spelled::Unknown;
}

} // namespace

Wrappers wrappersFor(Context &cx, TypeLoc written, Role role, Ownership ownership, bool isSpecifier) {
  QualType type = written.getType();
  if (cx.isManual || role == Role::Unmanaged || type->getContainedDeducedType()) return {};
  if (!cx.types.isManaged(type)) {
    if (mayBeManaged(type)) return wrappersForDependent(cx, written, role, ownership);
    if (!isSpecifier || cx.types.managedLevel(type).isNull()) return {};
    // A name for an array of, or a reference to, managed pointers.
    if (role == Role::TraitArgument || (role == Role::Static && type->isArrayType())) return {Shim::Bare};
    bool isOfPlainVariable = written.getAs<DecltypeTypeLoc>() && ownership == Ownership::Strong;
    return isOfPlainVariable ? Wrappers{Shim::Slot} : Wrappers();
  }

  Spelled spelled = isSpecifier ? spelledAs(cx, type) : Spelled::Plain;
  if (spelled == Spelled::Weak && ownership == Ownership::Weak && isSlot(role, ownership)) return {};
  Wrappers wrappers;
  if (spelled != Spelled::Plain) wrappers.emplace_back(Shim::Plain);
  if (!isSlot(role, ownership)) return wrappers;
  // A `const` that is part of the name must end up outside the slot class.
  bool isCounted = ownership == Ownership::Strong || ownership == Ownership::Weak;
  if (type.isConstQualified() && isCounted)
    wrappers.emplace_back(ownership == Ownership::Weak ? Shim::WeakSlot : Shim::Slot);
  else
    wrappers.emplace_back(slotClassOf(ownership));
  return wrappers;
}

Role roleOfArgument(const Context &cx, const TemplateDecl *owner, unsigned index) {
  if (!owner) return Role::UserArgument;
  if (const auto *parameter = dyn_cast<TemplateTemplateParmDecl>(owner)) {
    const Decl *declarer = templateAtDepth(cx.templates.declaration, parameter->getDepth());
    Facts given = declarer ? cx.instantiations.ofParameter(declarer, parameter->getIndex()) : Facts();
    return given.has(Fact::Rewritten) && !given.has(Fact::Foreign) ? Role::UserArgument : Role::LibraryArgument;
  }
  return roleOfArgument(owner, index, cx.types);
}

} // namespace arc::rewriter
