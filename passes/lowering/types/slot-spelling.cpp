#include "lowering/types/slot-spelling.h"

#include "lowering/expressions/storage.h"
#include "lowering/templates/type-parameters.h"

#include <llvm/Support/Path.h>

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

bool wantsSlot(Role role) { return role == Role::Storage || role == Role::LibraryArgument; }

const TemplateDecl *deducerOf(const Context &cx, const TemplateTypeParmType *parameter) {
  auto found = parameter ? cx.templates.deducers.find(parameter->getDepth()) : cx.templates.deducers.end();
  return found == cx.templates.deducers.end() ? nullptr : found->second;
}

/// `std::vector<T *> &` can deduce `T` from pointers or from slots, but not from both.
Wrappers wrappersForDeducedPointer(Context &cx, TypeLoc type, const FunctionTemplateDecl *owner, unsigned index) {
  bool anyManaged = false, allManaged = true;
  for (const FunctionDecl *instance : owner->specializations()) {
    const TemplateArgument &argument = instance->getTemplateSpecializationArgs()->get(index);
    bool isManaged = argument.getKind() == TemplateArgument::Type &&
                     cx.types.isManagedClass(argument.getAsType()->getAsCXXRecordDecl());
    anyManaged |= isManaged;
    allManaged &= isManaged;
  }
  if (anyManaged && allManaged && cx.templates.isPruned) return {"arc::Strong"};
  if (anyManaged)
    cx.refuse(type.getSourceRange(),
              "this pointer is stored, and its class is deduced, so one rewritten signature cannot "
              "serve managed and other classes; deduce the whole pointer, as in 'std::vector<P> &'");
  return {};
}

Wrappers wrappersForDependent(Context &cx, TypeLoc written, Role role, Ownership ownership) {
  const TemplateScope &scope = cx.templates;
  if (ownership == Ownership::Weak && role != Role::Value && role != Role::Parameter) return {"arc::WeakSlot"};
  QualType type = written.getType().getCanonicalType();
  const auto *parameter = dyn_cast<TemplateTypeParmType>(type);
  if (!(parameter ? scope.mayTakeManaged : scope.mayBeManaged)) return {};
  const TemplateDecl *deducer = deducerOf(cx, parameter);
  bool namesSlot = deducer && deducesSlot(deducer, parameter->getIndex(), cx.types);
  bool isPattern = scope.isDeducing && !scope.parameter;

  if (type->isPointerType()) {
    if (!wantsSlot(role) || ownership != Ownership::Strong || isPattern) return {};
    const auto *pointee = dyn_cast<TemplateTypeParmType>(type->getPointeeType());
    const auto *owner = dyn_cast_or_null<FunctionTemplateDecl>(deducerOf(cx, pointee));
    if (scope.isDeducing && owner && scope.parameter->getDeclContext() == owner->getTemplatedDecl() &&
        !isDeducedElsewhere(owner, pointee->getIndex(), scope.parameter, cx.types))
      return wrappersForDeducedPointer(cx, written, owner, pointee->getIndex());
    return {"arc::Slot"};
  }
  if (parameter && (isPattern || (scope.isDeducing && !wantsSlot(role) && deducer && !namesSlot))) return {};
  switch (role) {
  case Role::Storage:
  case Role::LibraryArgument:
    if (ownership != Ownership::Strong) return {"arc::Plain"};
    return namesSlot ? Wrappers() : Wrappers{"arc::Slot"};
  case Role::Parameter:
    return parameter && !namesSlot ? Wrappers() : Wrappers{"arc::Plain"};
  case Role::Value:
    return {"arc::Plain"};
  case Role::UserArgument:
    return parameter && !deducer ? Wrappers() : Wrappers{"arc::Bare"};
  case Role::Static:
  case Role::TraitArgument:
    return {"arc::Bare"};
  case Role::PredicateArgument:
    return {"arc::Unqualified"};
  case Role::Alias:
  case Role::TaskSignature:
  case Role::Unmanaged:
    break;
  }
  return {};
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
  if (!slot.empty()) wrappers.push_back(slot);
  return wrappers;
}

Role roleInside(const Type *outer, Role role) {
  if (isa<ParenType>(outer) || role == Role::Unmanaged) return role;
  if (role == Role::TaskSignature) return Role::LibraryArgument;
  if (isa<FunctionType, BlockPointerType>(outer)) return Role::Value;
  if (role == Role::TraitArgument || role == Role::PredicateArgument) return role;
  return role == Role::Static && isa<ArrayType>(outer) ? role : Role::Storage;
}

bool isPackagedTask(const TemplateDecl *owner) {
  return owner->isInStdNamespace() && owner->getIdentifier() && owner->getName() == "packaged_task";
}

Role roleOfArgument(const Context &cx, const TemplateDecl *owner, unsigned index) {
  if (!owner) return Role::UserArgument;
  if (isa<TemplateTemplateParmDecl>(owner)) return Role::LibraryArgument;
  if (isInNamespace(owner, "arc")) return Role::Alias;
  if (cx.types.isDialect(owner)) {
    index = std::min(index, owner->getTemplateParameters()->size() - 1);
    return deducesSlot(owner, index, cx.types) ? Role::LibraryArgument : Role::UserArgument;
  }
  const SourceManager &manager = cx.unit.sources.manager;
  StringRef header = llvm::sys::path::filename(manager.getFilename(manager.getExpansionLoc(owner->getLocation())));
  std::string name = owner->getNameAsString();
  if (isPackagedTask(owner)) return Role::TaskSignature;
  if ((header != "type_traits" && header != "concepts") || isa<FunctionTemplateDecl>(owner) || name == "tuple" ||
      name == "reference_wrapper")
    return Role::LibraryArgument;
  bool isPredicate = (name.starts_with("is_") || isa<ConceptDecl>(owner)) && name.find("same") == std::string::npos;
  return isPredicate || name.starts_with("remove_pointer") ? Role::PredicateArgument : Role::TraitArgument;
}

} // namespace arc::rewriter
