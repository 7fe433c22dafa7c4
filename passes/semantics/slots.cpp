#include "semantics/slots.h"

#include "semantics/dependent-types.h"
#include "semantics/library.h"

using namespace clang;

namespace arc::rewriter {

bool isSlot(Role role, Ownership ownership) {
  if (ownership == Ownership::Strong) return wantsSlot(role);
  if (ownership != Ownership::Weak) return isArgument(role);
  return isArgument(role) || role == Role::Storage || role == Role::Static || role == Role::Alias;
}

Role roleInside(const Type *outer, Role role) {
  if (isa<ParenType>(outer) || role == Role::Unmanaged) return role;
  if (isa<ReferenceType>(outer) && (role == Role::View || role == Role::UserArgument)) return Role::UserArgument;
  if (role == Role::TaskSignature) return Role::LibraryArgument;
  if (isa<FunctionType, BlockPointerType>(outer)) return Role::Value;
  if (role == Role::TraitArgument || role == Role::PredicateArgument) return role;
  return role == Role::Static && isa<ArrayType>(outer) ? role : Role::Storage;
}

Role roleOfResult(const FunctionDecl *function, const Types &types) {
  return returnsView(function, types) ? Role::View : Role::Result;
}

Role roleOfParameter(const ParmVarDecl *parameter, const Types &types) {
  return isView(parameter, types) ? Role::View : Role::Parameter;
}

Role roleOfArgument(const TemplateDecl *owner, unsigned index, const Types &types) {
  switch (useOfArguments(owner, types)) {
  case ArgumentUse::Rewritten:
    index = std::min(index, owner->getTemplateParameters()->size() - 1);
    return occurrencesOf(owner, index, types).namesSlot() ? Role::LibraryArgument : Role::UserArgument;
  case ArgumentUse::Stored:
    return Role::LibraryArgument;
  case ArgumentUse::Trait:
    return Role::TraitArgument;
  case ArgumentUse::Predicate:
    return Role::PredicateArgument;
  case ArgumentUse::Parameter:
    return Role::Value;
  case ArgumentUse::Task:
    return Role::TaskSignature;
  case ArgumentUse::Runtime:
    break;
  }
  return Role::Alias;
}

bool isNeverReleased(const VarDecl *variable) {
  return variable && variable->hasGlobalStorage() && variable->getTLSKind() == VarDecl::TLS_None &&
         !hasMark(variable, "arc.released-at-exit");
}

Form formOf(const ValueDecl *decl, const Types &types) {
  if (isa<BindingDecl>(decl) || types.isLibraryTemplate(decl)) return Form::Either;
  if (!types.isDialect(decl)) return Form::Plain;
  Ownership ownership = types.ownershipOf(decl);
  const auto *parameter = dyn_cast<ParmVarDecl>(decl);
  if (decl->getType()->isReferenceType())
    return parameter && ownership == Ownership::Strong && isView(parameter, types) ? Form::Plain : Form::Either;
  if (ownership != Ownership::Strong && ownership != Ownership::Weak) return Form::Plain;
  const auto *variable = dyn_cast<VarDecl>(decl);
  if (!variable || variable->hasAttr<BlocksAttr>()) return Form::Slot;
  bool holdsSlots = variable->hasGlobalStorage() ? ownership == Ownership::Weak || !isNeverReleased(variable)
                                                 : variable->getType()->isArrayType();
  return holdsSlots ? Form::Slot : Form::Plain;
}

} // namespace arc::rewriter
