#include "semantics/types.h"

#include "semantics/library-table.h"
#include "semantics/library.h"

using namespace clang;

namespace arc::rewriter {
namespace {

/// What a pointer, reference or array is made of.
QualType innerOf(QualType type) {
  if (const ArrayType *array = type->getAsArrayTypeUnsafe()) return array->getElementType();
  if (const auto *pack = type->getAs<PackExpansionType>()) return pack->getPattern();
  return type->getPointeeType();
}

const CXXRecordDecl *classOrPatternOf(QualType type) {
  if (const auto *dependent = dyn_cast<TemplateSpecializationType>(type.getCanonicalType()))
    if (const auto *primary = dyn_cast_or_null<ClassTemplateDecl>(dependent->getTemplateName().getAsTemplateDecl()))
      return primary->getTemplatedDecl();
  return type->getAsCXXRecordDecl();
}

Ownership gcOwnership(QualType type) {
  if (type.isObjCGCWeak()) return Ownership::Weak;
  return type.isObjCGCStrong() ? Ownership::Unretained : Ownership::None;
}

bool isOutParameter(const ValueDecl *decl) {
  const auto *parameter = dyn_cast<ParmVarDecl>(decl);
  if (!parameter || !parameter->getType()->isPointerType()) return false;
  QualType type = parameter->getType(), pointee = type->getPointeeType();
  // `T *` with a managed `T`, and a template's `T` as a whole, point to slots.
  if (type->getAs<SubstTemplateTypeParmType>() || pointee->getAs<SubstTemplateTypeParmType>()) return false;
  if (type->getAs<TypedefType>() || type->getAs<DecltypeType>()) return false;
  return !pointee.isConstQualified();
}

bool isMacrosNameForParameter(const VarDecl *variable) {
  const Expr *init = variable->getLocation().isMacroID() && variable->hasLocalStorage() ? variable->getInit() : nullptr;
  const auto *name = init ? dyn_cast<DeclRefExpr>(init->IgnoreParenCasts()) : nullptr;
  return name && isa<ParmVarDecl>(name->getDecl());
}

} // namespace

bool hasMark(const Decl *decl, StringRef mark) {
  return llvm::any_of(decl->redecls(), [&](const Decl *each) {
    return llvm::any_of(each->specific_attrs<AnnotateAttr>(),
                        [&](auto *attr) { return attr->getAnnotation() == mark; });
  });
}

Ownership ownershipOfMark(const AnnotateAttr *mark) {
  return llvm::StringSwitch<Ownership>(mark->getAnnotation())
      .Case("arc.strong", Ownership::Strong)
      .Case("arc.weak", Ownership::Weak)
      .Case("arc.autoreleasing", Ownership::Autoreleasing)
      .Case("arc.unretained", Ownership::Unretained)
      .Default(Ownership::None);
}

Ownership ownershipOfKeyword(Keyword keyword) {
  constexpr std::array ownerships{Ownership::Strong, Ownership::Weak, Ownership::Autoreleasing, Ownership::Unretained};
  return ownerships.at(static_cast<size_t>(keyword) - static_cast<size_t>(Keyword::Strong));
}

bool isInNamespace(const Decl *decl, StringRef name) {
  const NamespaceDecl *outermost = nullptr;
  for (const DeclContext *context = decl->getDeclContext(); context; context = context->getParent())
    if (const auto *space = dyn_cast<NamespaceDecl>(context)) outermost = space;
  return outermost && outermost->getName() == name;
}

bool isMove(const Expr *expr) {
  const auto *call = dyn_cast<CallExpr>(expr);
  return call && call->getNumArgs() == 1 && isKnownAs(call->getDirectCallee(), Known::Moves);
}

bool Types::isManagedClass(const CXXRecordDecl *record) const {
  if (!record) return false;
  auto [known, isNew] = managedClasses.try_emplace(record->getCanonicalDecl(), false);
  if (!isNew) return known->second;
  auto derives = [&](const CXXRecordDecl *definition) {
    return definition && llvm::any_of(definition->bases(), [&](const CXXBaseSpecifier &base) {
             return isManaged(record->getASTContext().getPointerType(base.getType()));
           });
  };
  bool managed = hasMark(record, "arc.object") || derives(record->getDefinition()) ||
                 isKnownAs(record, Known::RootClass) || profiles(record->getASTContext()).naming(record);
  // A pointer alone does not instantiate its class.
  if (const auto *instance = dyn_cast<ClassTemplateSpecializationDecl>(record); instance && !record->hasDefinition())
    managed |= isManagedClass(instance->getSpecializedTemplate()->getTemplatedDecl());
  else if (!record->hasDefinition())
    managed |= isManagedClass(record->getInstantiatedFromMemberClass());
  return managedClasses[record->getCanonicalDecl()] = managed;
}

const Profiles &Types::profiles(const ASTContext &ast) const {
  if (!foundProfiles) foundProfiles.emplace(const_cast<ASTContext &>(ast));
  return *foundProfiles;
}

const Profile *Types::profileOf(const CXXRecordDecl *record) const {
  if (!record || profiles(record->getASTContext()).empty()) return nullptr;
  if (auto [known, isNew] = classProfiles.try_emplace(record->getCanonicalDecl()); !isNew) return known->second;
  const Profile *profile = foundProfiles->naming(record);
  const auto *instance = dyn_cast<ClassTemplateSpecializationDecl>(record);
  if (record->hasDefinition())
    for (const CXXBaseSpecifier &base : record->getDefinition()->bases())
      profile = profile ? profile : profileOf(base.getType());
  else if (!profile)
    profile = profileOf(instance ? instance->getSpecializedTemplate()->getTemplatedDecl()
                                 : record->getInstantiatedFromMemberClass());
  return classProfiles[record->getCanonicalDecl()] = profile;
}

const Profile *Types::profileOf(QualType type) const {
  if (type.isNull()) return nullptr;
  return profileOf(classOrPatternOf(type->isPointerType() || type->isReferenceType() ? type->getPointeeType() : type));
}

bool Types::isManaged(QualType type) const {
  if (type.isNull()) return false;
  if (type->isBlockPointerType()) return true;
  if (!type->isPointerType()) return false;
  return isManagedClass(classOrPatternOf(type->getPointeeType()));
}

QualType Types::managedLevel(QualType type) const {
  while (!type.isNull() && !isManaged(type)) type = innerOf(type);
  return type;
}

bool Types::mentionsManaged(llvm::ArrayRef<TemplateArgument> arguments) const {
  return llvm::any_of(arguments, [&](const TemplateArgument &argument) {
    if (argument.getKind() == TemplateArgument::Pack) return mentionsManaged(argument.pack_elements());
    return argument.getKind() == TemplateArgument::Type && mentionsManaged(argument.getAsType());
  });
}

bool Types::mentionsManaged(QualType type) const {
  const Type *node = type.getCanonicalType().getTypePtr();
  if (auto known = mentions.find(node); known != mentions.end()) return known->second;
  auto has = [&](QualType part) { return !part.isNull() && mentionsManaged(part); };
  const auto *function = dyn_cast<FunctionProtoType>(node);
  const auto *instance = dyn_cast_or_null<ClassTemplateSpecializationDecl>(node->getAsCXXRecordDecl());
  bool found = isManaged(type) || has(innerOf(type)) ||
               (function && (has(function->getReturnType()) || llvm::any_of(function->param_types(), has))) ||
               (instance && mentionsManaged(instance->getTemplateArgs().asArray()));
  return mentions[node] = found;
}

const CXXRecordDecl *Types::managedClassIn(QualType type) const {
  if (type.isNull()) return nullptr;
  const Type *node = type.getCanonicalType()->getBaseElementTypeUnsafe();
  if (auto known = namedClasses.find(node); known != namedClasses.end()) return known->second;
  if (isManagedClass(node->getAsCXXRecordDecl())) return node->getAsCXXRecordDecl();
  llvm::SmallVector<QualType, 4> parts = typeArguments({node, 0});
  parts.push_back(node->getPointeeType());
  if (const auto *function = dyn_cast<FunctionProtoType>(node)) {
    llvm::append_range(parts, function->getParamTypes());
    parts.push_back(function->getReturnType());
  }
  const CXXRecordDecl *managed = nullptr;
  for (QualType part : parts)
    if (!managed) managed = managedClassIn(part);
  return namedClasses[node] = managed;
}

unsigned Types::partsOf(QualType type) const {
  if (type.isNull()) return 0;
  const Type *node = type.getCanonicalType().getTypePtr();
  if (unsigned known = partCounts.lookup(node)) return known;
  unsigned count = 1 + partsOf(innerOf(type));
  if (const auto *function = dyn_cast<FunctionProtoType>(node)) {
    count += partsOf(function->getReturnType());
    for (QualType parameter : function->param_types()) count += partsOf(parameter);
  } else if (const auto *instance = dyn_cast_or_null<ClassTemplateSpecializationDecl>(node->getAsCXXRecordDecl())) {
    for (const TemplateArgument &argument : instance->getTemplateArgs().asArray())
      for (const TemplateArgument &each :
           argument.getKind() == TemplateArgument::Pack ? argument.getPackAsArray() : argument)
        if (each.getKind() == TemplateArgument::Type) count += partsOf(each.getAsType());
  }
  return partCounts[node] = std::min(count, mostPrintedParts);
}

std::string Types::describe(QualType type, const ASTContext &ast) const {
  return isUnwieldy(type) ? "(a long type)" : type.getAsString(ast.getPrintingPolicy());
}

bool Types::holdsSlots(QualType type) const {
  while (const ArrayType *array = type->getAsArrayTypeUnsafe()) type = array->getElementType();
  if (isManaged(type)) return ownershipOf(type) != Ownership::Unretained;
  const CXXRecordDecl *record = type->getAsCXXRecordDecl();
  if (!record || !(record = record->getDefinition())) return false;
  auto [known, isNew] = slotHolders.try_emplace(record, false);
  if (!isNew) return known->second;
  auto isSlot = [&](const FieldDecl *field) {
    QualType element = record->getASTContext().getBaseElementType(field->getType());
    if (!isManaged(element)) return holdsSlots(element);
    return ownershipOf(field) == Ownership::Strong || ownershipOf(field) == Ownership::Weak;
  };
  bool holds = llvm::any_of(record->fields(), isSlot) ||
               llvm::any_of(record->bases(), [&](const CXXBaseSpecifier &base) { return holdsSlots(base.getType()); });
  return slotHolders[record] = holds;
}

Ownership Types::typedefOwnership(QualType type) const {
  for (; !type.isNull(); type = isManaged(type) ? QualType() : innerOf(type)) {
    const auto *instance = type->getAs<TemplateSpecializationType>();
    if (instance && instance->isTypeAlias())
      if (const auto *alias = dyn_cast_or_null<TypeAliasTemplateDecl>(instance->getTemplateName().getAsTemplateDecl()))
        if (Ownership written = writtenOwnership(alias->getTemplatedDecl()); written != Ownership::None) return written;
    if (const auto *alias = type->getAs<TypedefType>()) return writtenOwnership(alias->getDecl());
  }
  return Ownership::None;
}

/// Clang keeps no annotation for a `using` alias, so its qualifier is read from its tokens.
Ownership Types::aliasOwnership(const TypeAliasDecl *alias) const {
  std::optional<TokenIndex> name = sources.tokenAt(alias->getLocation());
  if (!name) return Ownership::None;
  const TokenStream &tokens = sources.tokens;
  int depth = 0;
  for (TokenIndex at = *name; at < tokens.tokens.size() && !tokens.is(at, ";"); ++at) {
    if (tokens.is(at, "(") && !tokens.is(at + 1, "^")) at = tokens.closing(at);
    depth += int(tokens.is(at, "<")) - int(tokens.is(at, ">")) - 2 * int(tokens.is(at, ">>"));
    if (depth == 0 && isQualifier(tokens[at].keyword)) return ownershipOfKeyword(tokens[at].keyword);
  }
  return Ownership::None;
}

Ownership Types::writtenOwnership(const Decl *decl) const {
  for (const AnnotateAttr *mark : decl->specific_attrs<AnnotateAttr>())
    if (Ownership ownership = ownershipOfMark(mark); ownership != Ownership::None) return ownership;
  if (const auto *alias = dyn_cast<TypeAliasDecl>(decl))
    if (Ownership written = aliasOwnership(alias); written != Ownership::None) return written;
  if (const auto *alias = dyn_cast<TypedefNameDecl>(decl)) return typedefOwnership(alias->getUnderlyingType());
  if (const auto *function = dyn_cast<FunctionDecl>(decl)) return typedefOwnership(function->getReturnType());
  const auto *value = dyn_cast<ValueDecl>(decl);
  return value && !value->getType()->getContainedAutoType() ? typedefOwnership(value->getType()) : Ownership::None;
}

Ownership Types::ownershipOf(QualType type) const {
  QualType level = managedLevel(type);
  if (level.isNull()) return Ownership::None;
  if (Ownership ownership = gcOwnership(level); ownership != Ownership::None) return ownership;
  // An array's qualifiers can stand on the array.
  for (QualType outer = type; outer != level; outer = innerOf(outer))
    if (Ownership ownership = gcOwnership(outer); ownership != Ownership::None) return ownership;
  return Ownership::Strong;
}

Ownership Types::ownershipOf(const ValueDecl *decl) const {
  const auto *function = dyn_cast<FunctionDecl>(decl);
  QualType type = function ? function->getReturnType() : decl->getType();
  if (managedLevel(type).isNull()) return Ownership::None;
  if (const auto *binding = dyn_cast<BindingDecl>(decl); binding && binding->getBinding())
    return ownershipOf(binding->getBinding());
  if (!isDialect(decl) && !isLibraryTemplate(decl)) {
    bool isOut = isOutParameter(decl) && isManaged(type->getPointeeType());
    return isOut ? Ownership::Autoreleasing : Ownership::Unretained;
  }
  // A library's `T *` member, with `T` a managed class, stays the plain pointer that it is written as.
  if (isa<FieldDecl>(decl) && !isDialect(decl) && !managedLevel(type)->getAs<SubstTemplateTypeParmType>())
    return Ownership::Unretained;
  if (Ownership written = writtenOwnership(decl); written != Ownership::None) return written;
  const auto *variable = dyn_cast<VarDecl>(decl);
  // The parameter keeps the object, so the library's macro need not be expanded to count it again.
  if (variable && isMacrosNameForParameter(variable) && isCounted(type) &&
      isInLibraryMacro(variable->getLocation(), variable->getASTContext()))
    return Ownership::Unretained;
  if (const AutoType *deduced = type->getContainedAutoType(); deduced && variable && !deduced->isDecltypeAuto()) {
    if (isManaged(type)) return Ownership::Strong;
    const Expr *init = variable->getInit();
    if (Ownership same = init ? ownershipOf(init) : Ownership::None; same != Ownership::None) return same;
  }
  Ownership ownership = ownershipOf(type);
  bool isOut = ownership == Ownership::Strong && isOutParameter(decl) && isManaged(type->getPointeeType());
  return isOut ? Ownership::Autoreleasing : ownership;
}

Ownership Types::ownershipOf(const Expr *expr) const {
  if (managedLevel(expr->getType()).isNull()) return Ownership::None;
  while (true) {
    expr = expr->IgnoreParens();
    const auto *unary = dyn_cast<UnaryOperator>(expr);
    const auto *binary = dyn_cast<BinaryOperator>(expr);
    const auto *call = dyn_cast<CallExpr>(expr);
    const Expr *inner = nullptr;
    if ((isa<MaterializeTemporaryExpr>(expr) && isManaged(expr->getType())) || isMixedChoice(expr))
      return Ownership::Strong;
    if (const auto *reference = dyn_cast<DeclRefExpr>(expr)) return ownershipOf(reference->getDecl());
    if (const auto *member = dyn_cast<MemberExpr>(expr)) return ownershipOf(member->getMemberDecl());
    if (const auto *cast = dyn_cast<ImplicitCastExpr>(expr))
      inner = cast->getSubExpr();
    else if (const auto *full = dyn_cast<FullExpr>(expr))
      inner = full->getSubExpr();
    else if (const auto *opaque = dyn_cast<OpaqueValueExpr>(expr))
      inner = opaque->getSourceExpr();
    else if (const auto *element = dyn_cast<ArraySubscriptExpr>(expr))
      inner = element->getBase();
    else if (const auto *choice = dyn_cast<AbstractConditionalOperator>(expr))
      inner = choice->getTrueExpr()->IgnoreParenImpCasts()->getType()->isNullPtrType() ? choice->getFalseExpr()
                                                                                       : choice->getTrueExpr();
    else if (unary)
      inner = unary->getSubExpr();
    else if (binary && (binary->isCommaOp() || binary->isPtrMemOp()))
      inner = binary->getRHS();
    else if (binary)
      inner = binary->getLHS()->getType()->isIntegerType() ? binary->getRHS() : binary->getLHS();
    else if (isMove(expr))
      inner = call->getArg(0);
    else if (const FunctionDecl *callee = call ? call->getDirectCallee() : nullptr)
      return ownershipOf(callee);
    if (!inner || managedLevel(inner->getType()).isNull()) return ownershipOf(expr->getType());
    expr = inner;
  }
}

bool Types::isMixedChoice(const Expr *expr) const {
  const auto *choice = dyn_cast<AbstractConditionalOperator>(expr);
  return choice && choice->isGLValue() && isManaged(choice->getType()) &&
         ownershipOf(choice->getTrueExpr()) != ownershipOf(choice->getFalseExpr());
}

bool Types::isDialect(const Decl *decl) const {
  return sources.kindOf(decl->getLocation()) == FileKind::Dialect && !isFromLibraryMacro(decl);
}

bool Types::isFromLibraryMacro(const Decl *decl) const {
  const auto *function = decl->getLocation().isMacroID() ? dyn_cast<FunctionDecl>(decl) : nullptr;
  const Stmt *body = function && !isa<CXXMethodDecl>(function) ? function->getBody() : nullptr;
  return body && profileOf(managedClassIn(function->getType())) &&
         isInLibraryMacro(body->getBeginLoc(), decl->getASTContext());
}

bool Types::isInLibraryMacro(SourceLocation location, const ASTContext &ast) const {
  if (!location.isMacroID() || profiles(ast).empty()) return false;
  SourceLocation spelled = sources.manager.getSpellingLoc(location);
  if (FileKind kind = sources.kindOf(spelled); kind != FileKind::Plain)
    return kind == FileKind::System && sources.keyOf(spelled) != FileKey() &&
           !sources.manager.isWrittenInMainFile(spelled);
  // With `-I`, a library's headers are not the system's. Its profile includes them.
  std::set<FileKey> includers = sources.includes.withIncluders({sources.keyOf(spelled)}, [](FileKey) { return true; });
  return llvm::any_of(profiles(ast).all, [&](const Profile &profile) {
    SourceLocation named = profiles(ast).whereNamed(profile.root);
    return !sources.isInMainFile(named) && includers.contains(sources.keyOf(named));
  });
}

bool Types::isLibraryTemplate(const Decl *decl) const {
  if (isDialect(decl)) return false;
  for (; decl; decl = dyn_cast_or_null<Decl>(decl->getDeclContext())) {
    const auto *function = dyn_cast<FunctionDecl>(decl);
    if (isa<ClassTemplateSpecializationDecl, VarTemplateSpecializationDecl>(decl) ||
        (function && (function->getPrimaryTemplate() || function->getInstantiatedFromMemberFunction())))
      return true;
  }
  return false;
}

} // namespace arc::rewriter
