#include "semantics/dependent-types.h"

#include "semantics/library-table.h"
#include "semantics/library.h"

using namespace clang;

namespace arc::rewriter {
namespace {

class OccurrenceScan {
public:
  OccurrenceScan(const Types &types, unsigned depth, unsigned index) : types(types), depth(depth), index(index) {}

  void scanParameter(const ParmVarDecl *parameter) {
    QualType type = parameter->getType().getNonPackExpansionType().getCanonicalType();
    Ownership written = types.writtenOwnership(parameter);
    bool isOut = type->isPointerType() && type->getPointeeType()->isPointerType() &&
                 !type->getPointeeType().isConstQualified() && written != Ownership::Strong;
    scan(isOut ? type->getPointeeType() : type.getNonReferenceType(), false);
  }

  void scan(QualType type, bool isStorage) {
    type = type.getCanonicalType();
    if (!type->isDependentType() || !seen.insert({type.getTypePtr(), isStorage}).second) return;
    if (isSought(type)) {
      (isStorage ? found.asStorage : found.asValue) = true;
    } else if (const auto *pack = dyn_cast<PackExpansionType>(type)) {
      scan(pack->getPattern(), isStorage);
    } else if (const auto *array = dyn_cast<ArrayType>(type)) {
      scan(array->getElementType(), true);
    } else if (isStorage && type->isPointerType() && isSought(type->getPointeeType())) {
      found.asStoredPointer = true;
    } else if (!type->getPointeeType().isNull()) {
      scan(type->getPointeeType(), true);
    } else if (const auto *function = dyn_cast<FunctionProtoType>(type)) {
      scan(function->getReturnType(), false);
      for (QualType parameter : function->param_types()) scan(parameter, false);
    } else if (const auto *instance = dyn_cast<TemplateSpecializationType>(type)) {
      const TemplateDecl *primary = instance->getTemplateName().getAsTemplateDecl();
      scan(instance->template_arguments(), primary);
    }
  }

  void scan(llvm::ArrayRef<TemplateArgument> arguments, const TemplateDecl *primary) {
    for (const TemplateArgument &argument : arguments)
      if (argument.getKind() == TemplateArgument::Type)
        scan(argument.getAsType(), primary && useOfArguments(primary, types) == ArgumentUse::Stored);
      else if (argument.getKind() == TemplateArgument::Pack)
        scan(argument.pack_elements(), primary);
  }

  Occurrences found;

private:
  bool isSought(QualType type) const {
    const auto *parameter = dyn_cast<TemplateTypeParmType>(type);
    return parameter && parameter->getDepth() == depth && parameter->getIndex() == index;
  }

  const Types &types;
  unsigned depth, index;
  llvm::DenseSet<std::pair<const Type *, unsigned>> seen;
};

bool mayBeManagedClass(QualType type) {
  if (isa<TemplateSpecializationType, InjectedClassNameType, RecordType>(type)) {
    const auto *instance = dyn_cast<TemplateSpecializationType>(type);
    const TemplateDecl *primary = instance ? instance->getTemplateName().getAsTemplateDecl() : nullptr;
    const auto *record =
        primary ? dyn_cast_or_null<CXXRecordDecl>(primary->getTemplatedDecl()) : type->getAsCXXRecordDecl();
    if (isKnownAs(record, Known::NeverManaged)) return false;
    return !record || (record->hasDefinition() && record->getDefinition()->hasAnyDependentBases());
  }
  return !type->isPointerType() && mayBeManaged(type);
}

bool hasParameterOfDepth(QualType type, unsigned depth, llvm::DenseSet<const Type *> &seen) {
  type = type.getCanonicalType();
  if (!type->isDependentType() || !seen.insert(type.getTypePtr()).second) return false;
  auto has = [&](QualType part) { return hasParameterOfDepth(part, depth, seen); };
  if (const auto *parameter = dyn_cast<TemplateTypeParmType>(type)) return parameter->getDepth() == depth;
  if (const auto *pack = dyn_cast<PackExpansionType>(type)) return has(pack->getPattern());
  if (!type->getPointeeType().isNull()) return has(type->getPointeeType());
  if (const auto *name = dyn_cast<DependentNameType>(type); name && name->getQualifier()->getAsType())
    return has(QualType(name->getQualifier()->getAsType(), 0));
  if (const auto *instance = dyn_cast<TemplateSpecializationType>(type))
    return llvm::any_of(instance->template_arguments(), [&](const TemplateArgument &argument) {
      return argument.getKind() == TemplateArgument::Type ? has(argument.getAsType()) : argument.isDependent();
    });
  return !isa<InjectedClassNameType, RecordType, EnumType>(type);
}

} // namespace

bool mayBeManaged(QualType type) {
  if (!type->isDependentType() && !type->isUndeducedType()) return false;
  type = type.getCanonicalType();
  if (const auto *pack = dyn_cast<PackExpansionType>(type)) return mayBeManaged(pack->getPattern());
  if (type->isPointerType()) return mayBeManagedClass(type->getPointeeType());
  if (const auto *instance = dyn_cast<TemplateSpecializationType>(type))
    return isa_and_nonnull<BuiltinTemplateDecl>(instance->getTemplateName().getAsTemplateDecl());
  return isa<TemplateTypeParmType, DependentNameType, DependentTemplateSpecializationType, DecltypeType, AutoType,
             TypeOfExprType, UnaryTransformType, PackIndexingType, UnresolvedUsingType, BuiltinType>(type);
}

const TemplateParameterList *parametersOfTemplate(const Decl *owner) {
  const auto *primary = dyn_cast<TemplateDecl>(owner);
  return primary ? primary->getTemplateParameters() : owner->getDescribedTemplateParams();
}

Occurrences occurrencesOf(const Decl *owner, unsigned index, const Types &types) {
  OccurrenceScan scan(types, parametersOfTemplate(owner)->getDepth(), index);
  if (const auto *alias = dyn_cast<TypeAliasTemplateDecl>(owner)) {
    scan.scan(alias->getTemplatedDecl()->getUnderlyingType(), false);
  } else if (const auto *function = dyn_cast<FunctionTemplateDecl>(owner)) {
    for (const ParmVarDecl *parameter : function->getTemplatedDecl()->parameters()) scan.scanParameter(parameter);
  } else if (const auto *record = dyn_cast<ClassTemplatePartialSpecializationDecl>(owner)) {
    scan.scan(record->getTemplateArgs().asArray(), record->getSpecializedTemplate());
  } else if (const auto *variable = dyn_cast<VarTemplatePartialSpecializationDecl>(owner)) {
    scan.scan(variable->getTemplateArgs().asArray(), variable->getSpecializedTemplate());
  }
  return scan.found;
}

const Decl *templateAtDepth(const Decl *inner, unsigned depth) {
  while (inner) {
    if (const TemplateParameterList *parameters = parametersOfTemplate(inner);
        parameters && parameters->getDepth() == depth)
      return inner->getDescribedTemplate() ? inner->getDescribedTemplate() : inner;
    inner =
        dyn_cast_or_null<Decl>(inner->getFriendObjectKind() ? inner->getLexicalDeclContext() : inner->getDeclContext());
  }
  return nullptr;
}

bool dependsOn(QualType type, const FunctionTemplateDecl *owner) {
  llvm::DenseSet<const Type *> seen;
  return hasParameterOfDepth(type, owner->getTemplateParameters()->getDepth(), seen);
}

const ParmVarDecl *writtenParameter(const FunctionDecl *pattern, const FunctionDecl *instance, unsigned index) {
  llvm::ArrayRef<ParmVarDecl *> written = pattern->parameters();
  size_t pack = llvm::find_if(written, std::mem_fn(&Decl::isParameterPack)) - written.begin();
  if (index < pack || pack == written.size()) return index < written.size() ? written[index] : nullptr;
  size_t fromEnd = instance->getNumParams() - index;
  return fromEnd < written.size() - pack ? written[written.size() - fromEnd] : written[pack];
}

bool isView(const ParmVarDecl *parameter, const Types &types) {
  const auto *function = dyn_cast<FunctionDecl>(parameter->getDeclContext());
  unsigned index = parameter->getFunctionScopeIndex();
  if (!function || !parameter->getType().getNonPackExpansionType()->isReferenceType() ||
      index >= function->getNumParams() || function->getParamDecl(index) != parameter)
    return false;
  const FunctionTemplateDecl *owner = function->getDescribedFunctionTemplate();
  if (!owner && (owner = function->getPrimaryTemplate()))
    parameter = writtenParameter(owner->getTemplatedDecl(), function, index);
  if (!owner || !parameter || !types.isDialect(owner)) return false;

  QualType type = parameter->getType().getNonPackExpansionType();
  Ownership written = types.writtenOwnership(parameter);
  if (!type->isReferenceType() || (written != Ownership::None && written != Ownership::Strong)) return false;
  QualType referent = type.getNonReferenceType().getCanonicalType();
  if (!dependsOn(referent, owner)) return false;

  return isa<TemplateTypeParmType, PointerType>(referent);
}

bool returnsView(const FunctionDecl *function, const Types &types) {
  const FunctionTemplateDecl *owner = function->getDescribedFunctionTemplate();
  if (!owner && !(owner = function->getPrimaryTemplate())) return false;
  QualType result = owner->getTemplatedDecl()->getReturnType();
  return result->isReferenceType() && !result->getContainedAutoType() && types.isDialect(owner) &&
         mayBeManaged(result.getNonReferenceType()) && dependsOn(result, owner);
}

bool mayReturnView(const FunctionDecl *function, const Types &types) {
  const FunctionTemplateDecl *owner = function ? function->getPrimaryTemplate() : nullptr;
  return owner && types.isDialect(owner) && function->getReturnType()->isReferenceType();
}

} // namespace arc::rewriter
