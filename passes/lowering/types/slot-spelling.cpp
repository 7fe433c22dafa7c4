#include "lowering/types/slot-spelling.h"

#include "lowering/expressions/storage.h"
#include "lowering/templates/dependent-slots.h"
#include "lowering/templates/evidence.h"
#include "semantics/library.h"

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

std::string_view slotClassFor(Role role, Ownership ownership) {
  bool isArgument = role == Role::UserArgument || role == Role::LibraryArgument || role == Role::TraitArgument;
  if (ownership == Ownership::Strong) return wantsSlot(role) ? "arc::Strong" : "";
  if (ownership != Ownership::Weak) return isArgument ? "arc::Unretained" : "";
  return isArgument || role == Role::Storage || role == Role::Static || role == Role::Alias ? "arc::Weak" : "";
}

Wrappers wrappersFor(Context &cx, TypeLoc written, Role role, Ownership ownership, bool isSpecifier) {
  QualType type = written.getType();
  if (cx.isManual || role == Role::Unmanaged || type->getContainedDeducedType()) return {};
  if (!cx.types.isManaged(type)) {
    if (mayBeManaged(type)) return wrappersForDependent(cx, written, role, ownership);
    if (!isSpecifier || cx.types.managedLevel(type).isNull()) return {};
    // A name for an array of, or a reference to, managed pointers.
    if (role == Role::TraitArgument || (role == Role::Static && type->isArrayType())) return {"arc::Bare"};
    bool isOfPlainVariable = written.getAs<DecltypeTypeLoc>() && ownership == Ownership::Strong;
    return isOfPlainVariable ? Wrappers{"arc::Slot"} : Wrappers();
  }
  std::string_view slot = slotClassFor(role, ownership);
  Spelled spelled = isSpecifier ? spelledAs(cx, type) : Spelled::Plain;
  if (spelled == Spelled::Weak && slot == "arc::Weak") return {};
  Wrappers wrappers;
  if (spelled != Spelled::Plain) wrappers.emplace_back("arc::Plain");
  if (!slot.empty()) wrappers.emplace_back(slot);
  return wrappers;
}

Role roleInside(const Type *outer, Role role) {
  if (isa<ParenType>(outer) || role == Role::Unmanaged) return role;
  if (isa<ReferenceType>(outer) && (role == Role::View || role == Role::UserArgument)) return Role::UserArgument;
  if (role == Role::TaskSignature) return Role::LibraryArgument;
  if (isa<FunctionType, BlockPointerType>(outer)) return Role::Value;
  if (role == Role::TraitArgument || role == Role::PredicateArgument) return role;
  return role == Role::Static && isa<ArrayType>(outer) ? role : Role::Storage;
}

Role roleOfResult(const Context &cx, const FunctionDecl *function) {
  return returnsView(function, cx.types) ? Role::View : Role::Result;
}

Role roleOfArgument(const Context &cx, const TemplateDecl *owner, unsigned index) {
  if (!owner) return Role::UserArgument;
  if (const auto *parameter = dyn_cast<TemplateTemplateParmDecl>(owner)) {
    const Decl *declarer = templateAtDepth(cx.templates.declaration, parameter->getDepth());
    Facts given = declarer ? cx.instantiations.ofParameter(declarer, parameter->getIndex()) : Facts();
    return given.has(Fact::Rewritten) && !given.has(Fact::Foreign) ? Role::UserArgument : Role::LibraryArgument;
  }
  switch (useOfArguments(owner, cx.types)) {
  case ArgumentUse::Rewritten:
    index = std::min(index, owner->getTemplateParameters()->size() - 1);
    return occurrencesOf(owner, index, cx.types).namesSlot() ? Role::LibraryArgument : Role::UserArgument;
  case ArgumentUse::Stored:
    return Role::LibraryArgument;
  case ArgumentUse::Trait:
    return Role::TraitArgument;
  case ArgumentUse::Predicate:
    return Role::PredicateArgument;
  case ArgumentUse::Task:
    return Role::TaskSignature;
  case ArgumentUse::Runtime:
    break;
  }
  return Role::Alias;
}

} // namespace arc::rewriter
