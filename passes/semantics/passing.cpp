#include "semantics/passing.h"

#include "semantics/dependent-types.h"
#include "semantics/library-conventions.h"
#include "semantics/library.h"

using namespace clang;

namespace arc::rewriter {
namespace {

/// The parameters that are written in the type of a function pointer or block.
llvm::ArrayRef<ParmVarDecl *> parametersOf(const Decl *callee) {
  const auto *declarator = dyn_cast_or_null<DeclaratorDecl>(callee);
  const TypeSourceInfo *written = declarator ? declarator->getTypeSourceInfo() : nullptr;
  for (TypeLoc type = written ? written->getTypeLoc() : TypeLoc(); type;) {
    if (auto function = type.getAs<FunctionProtoTypeLoc>()) return function.getParams();
    auto alias = type.getAs<TypedefTypeLoc>();
    const TypeSourceInfo *named = alias ? alias.getTypedefNameDecl()->getTypeSourceInfo() : nullptr;
    type = named ? named->getTypeLoc() : type.getNextTypeLoc();
  }
  return {};
}

Signature signatureOf(const FunctionDecl *function, bool isOverloaded) {
  return {function, function->getType()->getAs<FunctionProtoType>(), function->parameters(),
          isOverloaded || function->getTemplatedKind() != FunctionDecl::TK_NonTemplate, function};
}

bool isOfLibrary(const FunctionDecl *function, const Types &types) {
  return function && (types.isLibraryTemplate(function) || (function->isTemplated() && !types.isDialect(function)));
}

/// A member of a library's class whose arguments stay plain pointers.
bool takesPointers(const FunctionDecl *function, const Types &types) {
  const auto *owner = dyn_cast<ClassTemplateSpecializationDecl>(function->getDeclContext());
  return owner && !function->getPrimaryTemplate() &&
         useOfArguments(owner->getSpecializedTemplate(), types) == ArgumentUse::Parameter;
}

/// The parameter's type in the function template, if it is one of that template's own type parameters.
const TemplateTypeParmType *deducedTypeOf(const FunctionDecl *function, unsigned index) {
  const FunctionTemplateDecl *owner = function ? function->getPrimaryTemplate() : nullptr;
  const ParmVarDecl *written = owner ? writtenParameter(owner->getTemplatedDecl(), function, index) : nullptr;
  if (!written) return nullptr;
  return dyn_cast<TemplateTypeParmType>(
      written->getType().getNonPackExpansionType().getNonReferenceType().getCanonicalType());
}

/// What the instances of a class's generic call operators take.
struct GenericCalls {
  void collect(const CXXRecordDecl *record, const Types &types) {
    if (!record || !(record = record->getDefinition())) return;
    for (const NamedDecl *found : record->lookup(record->getASTContext().DeclarationNames.getCXXOperatorName(OO_Call)))
      if (const auto *generic = dyn_cast<FunctionTemplateDecl>(found); generic && types.isDialect(generic))
        for (const FunctionDecl *instance : generic->specializations())
          for (const ParmVarDecl *parameter : instance->parameters()) note(parameter->getType(), types);
    for (const CXXBaseSpecifier &base : record->bases()) collect(base.getType()->getAsCXXRecordDecl(), types);
  }

  void note(QualType type, const Types &types) {
    if (!types.isManaged(type.getNonReferenceType())) return;
    takesManaged = true;
    takesWeak |= type->isReferenceType() && types.ownershipOf(type) == Ownership::Weak;
  }

  bool takesManaged = false, takesWeak = false;
};

std::optional<Passing> passingOfCallable(const FunctionDecl *callee, unsigned index, QualType type,
                                         const Types &types) {
  if (!deducedTypeOf(callee, index) || !isOfLibrary(callee, types)) return std::nullopt;
  QualType result = callee->getReturnType();
  if (roleOf(callee) == LibraryFunction::KeepsResult) {
    const auto *keeper = dyn_cast_or_null<ClassTemplateSpecializationDecl>(result->getAsCXXRecordDecl());
    unsigned first = callee->getParamDecl(0)->getType()->isEnumeralType() ? 1 : 0;
    if (index == first && keeper && types.isManaged(keeper->getTemplateArgs()[0].getAsType())) return Passing::Producer;
  }
  const CXXRecordDecl *record = type.getNonReferenceType()->getAsCXXRecordDecl();
  // What only hands the callable back, as `std::move` does, calls nothing.
  if (!record || (!result->getPointeeType().isNull() && result->getPointeeType()->getAsCXXRecordDecl() == record))
    return std::nullopt;
  GenericCalls calls;
  calls.collect(record, types);
  if (!calls.takesManaged) return std::nullopt;
  return calls.takesWeak ? Passing::CallableOfWeak : Passing::Callable;
}

Passing passingByReference(const Signature &callee, unsigned index, QualType referent, const ParmVarDecl *parameter,
                           const Types &types) {
  if (!types.isManaged(referent) || !parameter) return Passing::Reference;
  if (isOfLibrary(callee.function, types)) {
    const FunctionTemplateDecl *owner = callee.function->getPrimaryTemplate();
    const ParmVarDecl *written = owner ? writtenParameter(owner->getTemplatedDecl(), callee.function, index) : nullptr;
    bool modifies = written && written->getType().getNonPackExpansionType()->isLValueReferenceType() &&
                    !referent.isConstQualified();
    return modifies ? Passing::Modified : Passing::Reference;
  }
  if (isView(parameter, types)) return Passing::View;
  Ownership ownership = types.ownershipOf(parameter);
  if (ownership == Ownership::Strong || ownership == Ownership::Weak) return Passing::Reference;
  return referent.isConstQualified() ? Passing::Exact : Passing::PlainReference;
}

Passing passingByPointer(QualType type, const ParmVarDecl *parameter, const Types &types) {
  bool isStated = type->getPointeeType().isConstQualified() || types.ownershipOf(type) != Ownership::Strong;
  Ownership ownership = parameter  ? types.ownershipOf(parameter)
                        : isStated ? Ownership::Strong
                                   : Ownership::Autoreleasing;
  return ownership == Ownership::Autoreleasing ? Passing::Out
         : ownership == Ownership::Unretained  ? Passing::PlainPointer
                                               : Passing::Exact;
}

} // namespace

Signature signatureOf(const CXXConstructExpr *construction) {
  const CXXConstructorDecl *constructor = construction->getConstructor();
  while (constructor->isInheritingConstructor()) constructor = constructor->getInheritedConstructor().getConstructor();
  return signatureOf(constructor, true);
}

Signature signatureOf(const CallExpr *call) {
  const Expr *callee = call->getCallee()->IgnoreParenImpCasts();
  if (const FunctionDecl *function = call->getDirectCallee()) {
    const auto *name = dyn_cast<DeclRefExpr>(callee);
    const auto *member = dyn_cast<MemberExpr>(callee);
    return signatureOf(function, isa<CXXOperatorCallExpr>(call) || (name ? name->hadMultipleCandidates()
                                                                         : !member || member->hadMultipleCandidates()));
  }
  QualType type = call->getCallee()->getType();
  if (const auto *bound = dyn_cast<BinaryOperator>(callee); bound && bound->isPtrMemOp())
    type = bound->getRHS()->getType();
  if (!type->getPointeeType().isNull()) type = type->getPointeeType();
  return {nullptr, type->getAs<FunctionProtoType>(), parametersOf(calleeOf(call)), false, calleeOf(call)};
}

Passing passingOf(const Signature &callee, unsigned index, const Types &types) {
  if (!callee.prototype) return Passing::Unknown;
  unsigned count = callee.prototype->getNumParams();
  bool endsInPack = count && isa<PackExpansionType>(callee.prototype->getParamType(count - 1));
  unsigned position = index < count ? index : variadicParameter;
  if (llvm::is_contained(parametersWith(Rule::OutOwned, callee.declaration, types), position)) return Passing::OwnedOut;
  if (llvm::is_contained(parametersWith(Rule::Consumed, callee.declaration, types), position)) return Passing::Consumed;
  if (index >= count && !endsInPack) return Passing::Variadic;
  index = std::min(index, count - 1);
  QualType type = callee.prototype->getParamType(index).getNonPackExpansionType();
  bool isOfSignature = roleOf(callee.function) == LibraryFunction::CallsSignature;
  const ParmVarDecl *parameter =
      callee.parameters.size() == count && !isOfSignature ? callee.parameters[index] : nullptr;
  if (std::optional<Passing> callable = passingOfCallable(callee.function, index, type, types)) return *callable;
  if (type->isReferenceType()) return passingByReference(callee, index, type.getNonReferenceType(), parameter, types);
  if (type->isPointerType() && types.isManaged(type->getPointeeType())) return passingByPointer(type, parameter, types);
  if (!types.isManaged(type) && !mayBeManaged(type))
    return type->isBooleanType() && !callee.isOverloaded ? Passing::Convertible : Passing::Exact;
  if (parameter &&
      (callee.function ? conventionOf(callee.function, types).consumes(index) : hasMark(parameter, "arc.consumed")))
    return Passing::Consumed;
  bool isDeduced = type->getAs<SubstTemplateTypeParmType>() || (type->isDependentType() && !type->isPointerType());
  if (parameter && isDeduced && isOfLibrary(callee.function, types))
    return takesPointers(callee.function, types) ? Passing::Exact : Passing::Slot;
  return callee.isOverloaded ? Passing::Exact : Passing::Convertible;
}

} // namespace arc::rewriter
