#include "lowering/templates/type-parameters.h"

using namespace clang;

namespace arc::rewriter {
namespace {

/// Where a type parameter occurs in the types that it can be deduced from.
struct Occurrences {
  void scan(QualType type, bool isStorage) {
    if (!type->isDependentType()) return;
    type = type.getCanonicalType();
    if (const auto *parameter = dyn_cast<TemplateTypeParmType>(type)) {
      if (parameter->getDepth() == depth && parameter->getIndex() == index) (isStorage ? asStorage : asValue) = true;
    } else if (const auto *pack = dyn_cast<PackExpansionType>(type)) {
      scan(pack->getPattern(), isStorage);
    } else if (const auto *array = dyn_cast<ArrayType>(type)) {
      scan(array->getElementType(), true);
    } else if (!type->getPointeeType().isNull()) {
      scan(type->getPointeeType(), true);
    } else if (const auto *function = dyn_cast<FunctionProtoType>(type)) {
      scan(function->getReturnType(), false);
      for (QualType parameter : function->param_types()) scan(parameter, false);
    } else if (const auto *instance = dyn_cast<TemplateSpecializationType>(type)) {
      const TemplateDecl *primary = instance->getTemplateName().getAsTemplateDecl();
      bool isLibrary = primary && (isa<TemplateTemplateParmDecl>(primary) || !types.isDialect(primary));
      for (const TemplateArgument &argument : instance->template_arguments()) scan(argument, isLibrary);
    }
  }

  void scan(const TemplateArgument &argument, bool isStorage) {
    if (argument.getKind() == TemplateArgument::Type) scan(argument.getAsType(), isStorage);
    if (argument.getKind() == TemplateArgument::Pack)
      for (const TemplateArgument &each : argument.pack_elements()) scan(each, isStorage);
  }

  const Types &types;
  unsigned depth, index;
  bool asValue = false, asStorage = false;
};

Occurrences occurrencesOf(const TemplateDecl *owner, unsigned index, const ParmVarDecl *except, const Types &types) {
  Occurrences found{types, owner->getTemplateParameters()->getDepth(), index};
  if (const auto *alias = dyn_cast<TypeAliasTemplateDecl>(owner))
    found.scan(alias->getTemplatedDecl()->getUnderlyingType(), false);
  if (const auto *function = dyn_cast<FunctionTemplateDecl>(owner))
    for (const ParmVarDecl *parameter : function->getTemplatedDecl()->parameters())
      if (parameter != except) found.scan(parameter->getType(), false);
  return found;
}

bool mayBeManagedClass(QualType type) {
  if (isa<TemplateSpecializationType, InjectedClassNameType, RecordType>(type)) {
    const auto *instance = dyn_cast<TemplateSpecializationType>(type);
    const TemplateDecl *primary = instance ? instance->getTemplateName().getAsTemplateDecl() : nullptr;
    const auto *record =
        primary ? dyn_cast_or_null<CXXRecordDecl>(primary->getTemplatedDecl()) : type->getAsCXXRecordDecl();
    return !record || (!isInNamespace(record, "std") && record->hasDefinition() && record->hasAnyDependentBases());
  }
  return !type->isPointerType() && mayBeManaged(type);
}

} // namespace

bool mayBeManaged(QualType type) {
  if (!type->isDependentType() && !type->isUndeducedType()) return false;
  type = type.getCanonicalType();
  if (const auto *pack = dyn_cast<PackExpansionType>(type)) return mayBeManaged(pack->getPattern());
  if (type->isPointerType()) return mayBeManagedClass(type->getPointeeType());
  return isa<TemplateTypeParmType, DependentNameType, DependentTemplateSpecializationType, DecltypeType, AutoType,
             TypeOfExprType, UnaryTransformType, PackIndexingType, UnresolvedUsingType, BuiltinType>(type);
}

bool deducesSlot(const TemplateDecl *owner, unsigned index, const Types &types) {
  Occurrences found = occurrencesOf(owner, index, nullptr, types);
  return found.asStorage && !found.asValue;
}

bool isDeducedElsewhere(const FunctionTemplateDecl *owner, unsigned index, const ParmVarDecl *except,
                        const Types &types) {
  return occurrencesOf(owner, index, except, types).asValue;
}

TemplateScope scopeOf(const Context &cx, const Decl *decl) {
  TemplateScope scope = cx.templates;
  scope.isDeducing = false;
  scope.parameter = nullptr;
  const Decl *outermost = outermostTemplateOf(decl);
  if (!outermost || cx.isManual) return scope;
  scope.isPruned = cx.unit.sources.isInMainFile(outermost->getLocation());
  // An alias leaves no instantiations behind.
  bool isOpen = !scope.isPruned || isa<TypeAliasTemplateDecl>(outermost);
  scope.mayBeManaged = isOpen || cx.instantiations.usesManaged(outermost);
  scope.mayTakeManaged = isOpen || cx.instantiations.takesManaged(outermost);
  if (const TemplateDecl *owner = decl->getDescribedTemplate();
      isa_and_nonnull<FunctionTemplateDecl, TypeAliasTemplateDecl>(owner))
    scope.deducers[owner->getTemplateParameters()->getDepth()] = owner;
  return scope;
}

bool servesManaged(const Context &cx, const Expr *expr) {
  if (!cx.templates.mayBeManaged || cx.isManual) return false;
  if (!cx.templates.isPruned) return mayBeManaged(expr->getType());
  return llvm::any_of(cx.instantiations.of(expr),
                      [&](const Expr *each) { return cx.types.isManaged(each->getType()); });
}

bool servesManaged(const Context &cx, const ValueDecl *decl) {
  if (!cx.templates.mayBeManaged || cx.isManual || !mayBeManaged(cx.ast.getBaseElementType(decl->getType())))
    return false;
  return !cx.templates.isPruned || cx.instantiations.isEverManaged(decl);
}

} // namespace arc::rewriter
