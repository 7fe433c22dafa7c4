#include "migration/reading/reader.h"

using namespace clang;

namespace arc::rewriter::migration {
namespace {

struct Instance {
  const TemplateDecl *primary = nullptr;
  llvm::ArrayRef<TemplateArgument> arguments;
};

Instance instanceIn(QualType canonical) {
  if (const auto *made = dyn_cast_or_null<ClassTemplateSpecializationDecl>(canonical->getAsCXXRecordDecl()))
    return {made->getSpecializedTemplate(), made->getTemplateArgs().asArray()};
  const auto *named = dyn_cast<TemplateSpecializationType>(canonical);
  return named ? Instance{named->getTemplateName().getAsTemplateDecl(), named->template_arguments()} : Instance();
}

/// The class as it is written, whichever instance or specialisation this is.
const CXXRecordDecl *patternOf(const CXXRecordDecl *record) {
  if (const auto *instance = dyn_cast<ClassTemplateSpecializationDecl>(record)) {
    const ClassTemplateDecl *primary = instance->getSpecializedTemplate();
    while (primary->getInstantiatedFromMemberTemplate()) primary = primary->getInstantiatedFromMemberTemplate();
    record = primary->getTemplatedDecl();
  }
  while (record->getInstantiatedFromMemberClass()) record = record->getInstantiatedFromMemberClass();
  return record->getDefinition() ? record->getDefinition() : record;
}

const CXXRecordDecl *classNamedBy(QualType type) {
  const auto *primary = dyn_cast_or_null<ClassTemplateDecl>(instanceIn(type.getCanonicalType()).primary);
  return primary ? primary->getTemplatedDecl() : type->getAsCXXRecordDecl();
}

bool isUnwritten(const Stmt *node) {
  const auto *construction = dyn_cast<CXXConstructExpr>(node);
  if (construction)
    return !isa<CXXTemporaryObjectExpr>(node) && construction->getNumArgs() > 0 &&
           pointerIn(construction->getType()).isSmart();
  return isa<ImplicitCastExpr, MaterializeTemporaryExpr, CXXBindTemporaryExpr, FullExpr>(node);
}

void findPointers(QualType type, llvm::function_ref<void(Pointer)> visit, llvm::DenseSet<const Type *> &seen) {
  type = type.getNonReferenceType().getCanonicalType();
  if (!seen.insert(type.getTypePtr()).second) return;
  if (Pointer pointer = pointerIn(type); pointer.kind != Pointer::Kind::None) return visit(pointer);
  if (const auto *function = dyn_cast<FunctionProtoType>(type)) {
    findPointers(function->getReturnType(), visit, seen);
    for (QualType parameter : function->param_types()) findPointers(parameter, visit, seen);
  }
  for (const TemplateArgument &argument : instanceIn(type).arguments)
    for (const TemplateArgument &each :
         argument.getKind() == TemplateArgument::Pack ? argument.pack_elements() : llvm::ArrayRef(argument))
      if (each.getKind() == TemplateArgument::Type) findPointers(each.getAsType(), visit, seen);
}

} // namespace

StringRef standardNameOf(const NamedDecl *decl) {
  if (!decl || !decl->getIdentifier()) return "";
  const auto *owner = dyn_cast<CXXRecordDecl>(decl->getDeclContext());
  return (owner ? owner : decl)->isInStdNamespace() ? decl->getName() : "";
}

Pointer pointerIn(QualType type) {
  if (type.isNull()) return {};
  type = type.getNonReferenceType().getCanonicalType();
  if (type->isPointerType()) return {Pointer::Kind::Raw, type->getPointeeType()};
  auto [primary, arguments] = instanceIn(type);
  auto kind = llvm::StringSwitch<Pointer::Kind>(standardNameOf(primary))
                  .Case("shared_ptr", Pointer::Kind::Shared)
                  .Case("weak_ptr", Pointer::Kind::Weak)
                  .Case("unique_ptr", Pointer::Kind::Unique)
                  .Default(Pointer::Kind::None);
  if (kind == Pointer::Kind::None || arguments.empty() || arguments.front().getKind() != TemplateArgument::Type)
    return {};
  return {kind, arguments.front().getAsType()};
}

void forEachPointerIn(QualType type, llvm::function_ref<void(Pointer)> visit) {
  llvm::DenseSet<const Type *> seen;
  findPointers(type, visit, seen);
}

ClassKey Reader::keyOf(QualType type) {
  if (const CXXRecordDecl *record = classNamedBy(type)) return keyOf(record);
  return type->isDependentType() ? ClassKey() : foreignKeyOf(type);
}

ClassKey Reader::foreignKeyOf(QualType type) {
  const CXXRecordDecl *record = type->getAsCXXRecordDecl();
  std::string name = record ? record->getQualifiedNameAsString()
                            : type.getCanonicalType().getUnqualifiedType().getAsString(ast.getPrintingPolicy());
  survey.classes["=" + name].name = name;
  return "=" + name;
}

ClassKey Reader::keyOf(const CXXRecordDecl *record) {
  if (auto known = keys.find(record); known != keys.end()) return known->second;
  const CXXRecordDecl *pattern = patternOf(record);
  PrintingPolicy policy = ast.getPrintingPolicy();
  policy.SuppressUnwrittenScope = true;
  std::string name;
  llvm::raw_string_ostream stream(name);
  pattern->printQualifiedName(stream, policy);
  ClassKey key = name;
  if (pattern->isLocalClass() || !pattern->isExternallyVisible()) {
    Place first = placeOf(pattern->getCanonicalDecl()->getLocation());
    if (pattern->isLocalClass()) key = name = pattern->getNameAsString();
    key += "@" + first.path + ":" + std::to_string(first.line);
  }
  ClassFacts &facts = survey.classes[key];
  if (!facts.isDefined) {
    facts.name = name;
    facts.place = placeOf(pattern->getLocation());
    facts.isOwn = ownFileOf(pattern->getLocation());
    facts.isDefined = pattern->hasDefinition();
  }
  return keys[record] = key;
}

ClassKey Reader::ownKeyOf(QualType type) {
  const CXXRecordDecl *record = type.isNull() ? nullptr : classNamedBy(type);
  return record && !record->isLambda() && ownFileOf(patternOf(record)->getLocation()) ? keyOf(record) : ClassKey();
}

void Reader::object(const ClassKey &key, SourceLocation where, std::string reason) {
  if (!key.empty()) survey.classes[key].obstacles.insert({placeOf(manager.getFileLoc(where)), std::move(reason)});
}

void Reader::mention(const ClassKey &key, SourceLocation where) {
  if (key.empty() || isInInstance) return;
  if (const SourceFile *file = ownFileOf(manager.getExpansionLoc(where))) survey.mentions[file->path].insert(key);
}

Place Reader::placeOf(SourceLocation location) {
  if (location.isInvalid()) return {};
  SourceLocation spelled = manager.getSpellingLoc(location);
  if (!manager.getFileEntryRefForID(manager.getFileID(spelled))) spelled = manager.getFileLoc(location);
  auto [id, offset] = manager.getDecomposedLoc(spelled);
  if (!manager.getFileEntryRefForID(id)) return {};
  const SourceFile &file = sources.files[sources.indexOf(id)];
  LineColumn place = file.locate(offset);
  return {file.path, place.line, place.column};
}

const SourceFile *Reader::ownFileOf(SourceLocation location) {
  if (location.isInvalid()) return nullptr;
  SourceLocation spelled = manager.getSpellingLoc(location);
  if (manager.isWrittenInScratchSpace(spelled)) spelled = manager.getFileLoc(location);
  FileID id = manager.getFileID(spelled);
  auto [known, isNew] = ownFiles.try_emplace(id, false);
  if (isNew && manager.getFileEntryRefForID(id) && !manager.isInSystemHeader(spelled)) {
    const SourceFile &file = sources.files[sources.indexOf(id)];
    known->second = !file.isInstalled && mayChange(file.path);
    if (known->second) survey.texts.try_emplace(file.path, file.text);
  }
  return known->second ? &sources.files[sources.indexOf(id)] : nullptr;
}

bool Reader::bindsStarToType(const SourceFile &file) {
  auto [known, isNew] = starStyles.try_emplace(file.path, false);
  int lead = 0;
  for (size_t at = 1; isNew && at + 2 < file.text.size(); ++at) {
    if (file.text[at] != '*' && file.text[at] != '&') continue;
    char before = file.text[at - 1], after = file.text[at + 1];
    lead += (llvm::isAlnum(before) || before == '>') && after == ' ' && llvm::isAlpha(file.text[at + 2]);
    lead -= before == ' ' && llvm::isAlpha(after) && at > 1 &&
            (llvm::isAlnum(file.text[at - 2]) || file.text[at - 2] == '>');
  }
  if (!isNew) return known->second;
  // A file that does not show it follows the source that includes it.
  return known->second = lead > 0 || (lead == 0 && bindsStarToType(sources.files[mainFile]));
}

Consumer Reader::consumerOf(const Expr *value) const {
  auto at = llvm::find(llvm::reverse(path), Node(value));
  for (at += at != path.rend(); at != path.rend(); ++at) {
    if (const auto *initializer = dyn_cast<const CXXCtorInitializer *>(*at))
      return {nullptr, initializer->getAnyMember(), value};
    const auto *statement = dyn_cast<const Stmt *>(*at);
    if (!statement) return {nullptr, dyn_cast<ValueDecl>(cast<const Decl *>(*at)), value};
    if (!isUnwritten(statement)) return {statement, nullptr, value};
    value = cast<Expr>(statement);
  }
  return {nullptr, nullptr, value};
}

const FunctionDecl *Reader::enclosingFunction() const {
  for (Node node : llvm::reverse(path)) {
    if (const auto *lambda = dyn_cast_or_null<LambdaExpr>(dyn_cast<const Stmt *>(node)))
      return lambda->getCallOperator();
    if (const auto *function = dyn_cast_or_null<FunctionDecl>(dyn_cast<const Decl *>(node))) return function;
  }
  return nullptr;
}

} // namespace arc::rewriter::migration
