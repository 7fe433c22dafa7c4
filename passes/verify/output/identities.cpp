#include "verify/output/identities.h"

using namespace clang;

namespace arc::rewriter {
namespace {

Identity operator+(Identity left, Identity right) {
  return {llvm::hash_combine(left.key, right.key), left.mayReachUser || right.mayReachUser};
}

template <class... Parts> Identity identityFrom(const Parts &...parts) { return {llvm::hash_combine(parts...)}; }

const ClassTemplateSpecializationDecl *runtimeInstanceOf(QualType type) {
  const auto *instance = dyn_cast_or_null<ClassTemplateSpecializationDecl>(type->getAsCXXRecordDecl());
  return instance && isInNamespace(instance, "arc") &&
                 instance->getTemplateArgs()[0].getKind() == TemplateArgument::Type
             ? instance
             : nullptr;
}

bool isBlockClass(const ClassTemplateSpecializationDecl *instance) {
  return instance && instance->getName() == "Block";
}

/// `__COUNTER__` counts otherwise once a macro is written out.
Identity identityOfName(const NamedDecl *decl) {
  return identityFrom(StringRef(shortNameOf(decl)).rtrim("0123456789"));
}

/// Such a name says too little, since its digits are dropped.
bool isNumbered(const NamedDecl *decl) { return decl->getIdentifier() && llvm::isDigit(decl->getName().back()); }

/// The first declaration of a namespace, or of the template that a class or variable is made from. Null for others.
const Decl *firstFormOf(const Decl *decl) {
  if (const auto *record = dyn_cast<ClassTemplateSpecializationDecl>(decl))
    return record->getSpecializedTemplate()->getCanonicalDecl();
  if (const auto *variable = dyn_cast<VarTemplateSpecializationDecl>(decl))
    return variable->getSpecializedTemplate()->getCanonicalDecl();
  return isa<NamespaceDecl>(decl) ? decl : nullptr;
}

} // namespace

const FunctionDecl *writtenFormOf(const FunctionDecl *function) {
  if (const auto *constructor = dyn_cast<CXXConstructorDecl>(function);
      constructor && constructor->isInheritingConstructor())
    function = constructor->getInheritedConstructor().getConstructor();
  const FunctionDecl *pattern = function->getTemplateInstantiationPattern(/*ForDefinition=*/false);
  if (pattern) return pattern->getCanonicalDecl();
  // Clang puts a first declaration before an explicit specialisation, at the template's place.
  bool isExplicit = function->getTemplateSpecializationKind() == TSK_ExplicitSpecialization;
  return isExplicit ? function->getMostRecentDecl() : function->getCanonicalDecl();
}

std::string shortNameOf(const NamedDecl *decl) {
  if (decl->getIdentifier()) return decl->getName().str();
  if (isa<CXXConstructorDecl, CXXDestructorDecl>(decl)) return shortNameOf(cast<CXXMethodDecl>(decl)->getParent());
  if (isa<CXXConversionDecl>(decl)) return "operator";
  return isa<FunctionDecl>(decl) ? decl->getNameAsString() : "";
}

Author Identities::authorOf(const Decl *decl) const {
  if (const auto *function = dyn_cast<FunctionDecl>(decl)) decl = writtenFormOf(function);
  if (isProfilePart(decl)) return Author::Runtime;
  if (types.isFromLibraryMacro(decl)) return Author::Manual;
  FileKind kind = origins.kindOf(decl->getLocation());
  if (kind == FileKind::Dialect) return Author::User;
  if (kind == FileKind::Manual) return Author::Manual;
  const auto *function = dyn_cast<FunctionDecl>(decl);
  StringRef name = function && function->getIdentifier() ? function->getName() : "";
  bool isRuntime = name.starts_with("objc_") || name.starts_with("Block_") || isInNamespace(decl, "arc");
  return isRuntime ? Author::Runtime : Author::Library;
}

QualType Identities::wrappedBy(QualType type) const {
  const ClassTemplateSpecializationDecl *instance = runtimeInstanceOf(type);
  return instance && !isBlockClass(instance) ? instance->getTemplateArgs()[0].getAsType() : QualType();
}

QualType Identities::erased(QualType type) const {
  type = type.getNonReferenceType();
  QualType inner = wrappedBy(type);
  return inner.isNull() ? type : erased(inner);
}

bool Identities::isPlainManaged(QualType type) const {
  return types.isManaged(type) || isBlockClass(runtimeInstanceOf(type));
}

Ownership Identities::ownershipOfSlot(QualType type) const {
  QualType inner = wrappedBy(type);
  if (inner.isNull()) return Ownership::None;
  if (!isPlainManaged(inner)) return ownershipOfSlot(inner);
  return llvm::StringSwitch<Ownership>(runtimeInstanceOf(type)->getName())
      .Cases("Strong", "Captured", "Temporary", Ownership::Strong)
      .Case("Weak", Ownership::Weak)
      .Default(Ownership::Unretained);
}

Key Identities::ofStorage(Key context, SourceLocation location, StringRef name) const {
  return llvm::hash_combine(context, origins.of(location).key(), name);
}

Identity Identities::of(QualType type) {
  type = type.getCanonicalType();
  if (QualType inner = wrappedBy(type); !inner.isNull())
    return {of(erased(inner).getUnqualifiedType().withCVRQualifiers(type.getCVRQualifiers())).key, true};
  auto [known, isNew] = knownTypes.try_emplace(type.getTypePtr());
  Identity identity = known->second;
  if (isNew) {
    identity = compute(type.getTypePtr());
    knownTypes[type.getTypePtr()] = identity;
  }
  return identity + identityFrom(type.getCVRQualifiers());
}

Identity Identities::compute(const Type *type) {
  if (const ClassTemplateSpecializationDecl *block = runtimeInstanceOf({type, 0}))
    return Identity{Type::BlockPointer, true} + of(block->getTemplateArgs()[0].getAsType());
  Identity identity{type->getTypeClass(), type->isBlockPointerType()};
  if (const auto *builtin = dyn_cast<BuiltinType>(type)) return identity + identityFrom(builtin->getKind());
  if (const TagDecl *tag = type->getAsTagDecl()) return of(tag);
  if (const auto *member = dyn_cast<MemberPointerType>(type)) identity = identity + of(QualType(member->getClass(), 0));
  if (!type->getPointeeType().isNull()) return identity + of(type->getPointeeType());
  if (const auto *array = dyn_cast<ConstantArrayType>(type)) identity = identity + identityFrom(array->getZExtSize());
  if (const auto *array = dyn_cast<ArrayType>(type)) return identity + of(array->getElementType());
  if (const auto *function = dyn_cast<FunctionProtoType>(type)) {
    identity = identity + of(function->getReturnType()) + identityFrom(function->getMethodQuals().getCVRQualifiers());
    for (QualType parameter : function->param_types()) identity = identity + of(parameter);
  }
  return identity;
}

/// A forwarding reference to a pointer may become one to a temporary slot.
Identity Identities::of(const TemplateArgument &argument, bool isDeduced) {
  Identity identity;
  switch (argument.getKind()) {
  case TemplateArgument::Type: {
    QualType value = erased(argument.getAsType());
    return of(isDeduced && isPlainManaged(value) ? value.getUnqualifiedType() : argument.getAsType());
  }
  case TemplateArgument::Integral:
    return identityFrom(static_cast<const llvm::APInt &>(argument.getAsIntegral()));
  case TemplateArgument::Declaration:
    return of(argument.getAsDecl());
  case TemplateArgument::Template:
    return argument.getAsTemplate().getAsTemplateDecl() ? of(argument.getAsTemplate().getAsTemplateDecl()) : identity;
  case TemplateArgument::Pack:
    for (const TemplateArgument &element : argument.pack_elements()) identity = identity + of(element, isDeduced);
    return identity;
  default:
    return identity;
  }
}

Identity Identities::argumentsOf(const FunctionDecl *function) {
  Identity identity;
  const TemplateArgumentList *arguments = function->getTemplateSpecializationArgs();
  if (!arguments) return identity;
  // An unnamed parameter is a condition, and the rewriter may add one.
  for (auto [parameter, argument] :
       llvm::zip(*function->getPrimaryTemplate()->getTemplateParameters(), arguments->asArray()))
    if (parameter->getIdentifier()) identity = identity + of(argument, /*isDeduced=*/true);
  return identity;
}

Identity Identities::of(const Decl *decl) {
  decl = decl->getCanonicalDecl();
  auto [known, isNew] = knownDeclarations.try_emplace(decl);
  if (!isNew) return known->second;
  Identity identity = compute(decl);
  return knownDeclarations[decl] = identity;
}

Identity Identities::compute(const Decl *decl) {
  const auto *named = dyn_cast<NamedDecl>(decl);
  if (!named) return {};
  Author author = authorOf(decl);
  Identity identity = ofContext(decl->getDeclContext()) + identityOfName(named);
  identity.mayReachUser |= author != Author::Library && !isa<NamespaceDecl>(decl);
  if (const auto *function = dyn_cast<FunctionDecl>(decl)) {
    const auto *constructor = dyn_cast<CXXConstructorDecl>(function);
    if (constructor && constructor->isInheritingConstructor())
      return of(constructor->getInheritedConstructor().getConstructor());
    return identity + identityFrom(origins.keyInLibrary(writtenFormOf(function)->getLocation())) +
           argumentsOf(function);
  }
  if (const Decl *first = isNumbered(named) ? firstFormOf(decl) : nullptr)
    identity = identity + identityFrom(origins.of(first->getLocation()).key());
  const TemplateArgumentList *arguments = nullptr;
  if (const auto *record = dyn_cast<ClassTemplateSpecializationDecl>(decl)) arguments = &record->getTemplateArgs();
  if (const auto *variable = dyn_cast<VarTemplateSpecializationDecl>(decl)) arguments = &variable->getTemplateArgs();
  if (!arguments) {
    const auto *tag = dyn_cast<TagDecl>(decl);
    if (!tag || author == Author::Runtime) return identity;
    bool isNamed = tag->getIdentifier() && !isNumbered(tag) && !decl->getParentFunctionOrMethod();
    return isNamed ? identity : identity + identityFrom(origins.keyInLibrary(tag->getLocation()));
  }
  // The values in a library's private templates are such as whether an element is trivial.
  bool isPrivate = author == Author::Library && named->getName().starts_with('_');
  for (const TemplateArgument &argument : arguments->asArray())
    if (!isPrivate || argument.getKind() != TemplateArgument::Integral) identity = identity + of(argument, false);
  return identity;
}

Identity Identities::ofContext(const DeclContext *context) {
  for (; context; context = context->getParent()) {
    const auto *record = dyn_cast<CXXRecordDecl>(context);
    const auto *method = dyn_cast<CXXMethodDecl>(context);
    if (record && record->isLambda()) continue;
    if (method && method->getParent()->isLambda() && !method->getParent()->isGenericLambda()) continue;
    if (!isa<FunctionDecl, TagDecl, NamespaceDecl>(context)) continue;
    return of(cast<Decl>(context));
  }
  return {};
}

} // namespace arc::rewriter
